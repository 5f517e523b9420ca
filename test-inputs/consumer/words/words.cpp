#include <metamorph/annotations.h>

#include <string>

#if defined(__cpp_rtti) || !defined(words_EXPORTS)
#error This file is built with the flags of its own target.
#endif

MT_RELATION(spaces_are_free, when(text = " " + text + " "))
int count_words(const std::string& text) {
  int words = 0;
  char last = ' ';
  for (const char c : text) {
    if (last == ' ' && c != ' ') ++words;
    last = c;
  }
  return words;
}
