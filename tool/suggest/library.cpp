#include "suggest/library.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace metamorph::tool::suggest {
namespace {

bool is_among(llvm::StringRef name, llvm::StringRef words) {
  return llvm::is_contained(llvm::split(words, ' '), name);
}

// The compiler and the C library have several spellings for one function.
llvm::StringRef plain(llvm::StringRef name) {
  name.consume_front("__builtin_");
  if (name.consume_back("_chk")) name.consume_front("__");
  name.consume_back("_unlocked");
  name.consume_back("64");
  return name;
}

// The headers in which every function is harmless, apart from those with a known effect.
bool is_harmless_header(llvm::StringRef path) {
  const llvm::StringRef name = llvm::sys::path::stem(path);
  if (name.starts_with("mathcalls") || name.ends_with("intrin")) return true;
  const llvm::StringRef folder = llvm::sys::path::filename(llvm::sys::path::parent_path(path));
  return is_among(folder, "include bits") &&
         is_among(name,
                  "alloca assert byteswap cmathcalls complex ctype errno fenv inttypes locale math "
                  "setjmp stdlib stdlib-bsearch stdlib-float string string_fortified strings time "
                  "uchar uintn-identity wchar wctype wctype-wchar");
}

}  // namespace

const char* effect_of_c_function(llvm::StringRef name) {
  name = plain(name);
  if (writes_to_stream(name) ||
      is_among(
          name,
          "chdir chmod chown close creat dprintf fclose fdopen fgetc fgets fgetwc fgetws fopen "
          "fread freopen fscanf fseek ftruncate fwscanf getc getchar getdelim getline getpt "
          "gets getwc getwchar grantpt link mkdir mkdtemp mkfifo mkostemp mkostemps mkstemp "
          "mkstemps mktemp mmap open openat posix_openpt pwrite read realpath remove rename "
          "rmdir scanf symlink tmpfile tmpnam truncate unlink unlinkat vfscanf vfwscanf "
          "vscanf vwscanf write wscanf"))
    return "touch files";
  if (name.starts_with("exec") ||
      is_among(name, "clone daemon fork kill popen posix_spawn posix_spawnp system vfork"))
    return "start or stop processes";
  if (is_among(name,
               "accept bind connect getaddrinfo gethostbyname listen recv recvfrom send sendmsg "
               "sendto socket"))
    return "use the network";
  if (is_among(name, "clock_adjtime clock_settime stime")) return "set the clock";
  return nullptr;
}

bool is_harmless_c_function(llvm::StringRef name, llvm::StringRef header, bool is_builtin) {
  return is_builtin || is_harmless_header(header) ||
         is_among(plain(name),
                  "asprintf htonl htons inet_ntop inet_pton ntohl ntohs perror printf "
                  "pthread_mutex_lock pthread_mutex_unlock putchar puts snprintf sprintf sscanf "
                  "vasprintf vprintf vsnprintf vsprintf vsscanf");
}

bool is_standard_file_access(llvm::StringRef name) {
  return is_among(name,
                  "basic_filebuf basic_fstream basic_ifstream basic_ofstream cin filesystem "
                  "stdio_filebuf wcin");
}

bool writes_to_stream(llvm::StringRef function) {
  return is_among(plain(function),
                  "fflush fprintf fputc fputs fputwc fputws fwprintf fwrite putc putwc vfprintf "
                  "vfwprintf");
}

bool is_terminal(llvm::StringRef stream) { return is_among(stream, "stdout stderr"); }

}  // namespace metamorph::tool::suggest
