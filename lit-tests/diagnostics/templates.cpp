// RUN: %verify %s
#include <metamorph/annotations.h>

#include <type_traits>

#define AGAIN MT_RELATION(again, when())

// expected-error@+1 {{'untyped' is a template; name each instantiation to test with mt::types}}
template <class T> AGAIN T untyped(T value);
template <class T>
struct Box {
  // expected-error@+1 {{'get' is a member of a class template}}
  AGAIN T get() const;
  // expected-error@+1 {{they select a specialisation of its class that does not have this member}}
  MT_TYPES(bool) AGAIN T size() const;
};
template <>
struct Box<bool> {};

// expected-error@+1 {{MT_TYPES is for templates, and 'plain' is not one}}
MT_TYPES(int) AGAIN int plain(int n);
// expected-error@+1 {{there are more of them than template parameters}}
template <class T> MT_TYPES(int, long) AGAIN T one(T value);
// expected-error@+1 {{there are fewer of them than template parameters}}
template <class T, class U> MT_TYPES(int) AGAIN T two(T a, U b);
// expected-error@+1 {{these types are given twice}}
template <class T> MT_TYPES(int) MT_TYPES(signed) AGAIN T repeated(T value);
// expected-error@+2 {{they do not fit its template parameters}}
template <class T, class = std::enable_if_t<std::is_integral_v<T>>>
MT_TYPES(double) AGAIN T constrained(T value);
// expected-error@+2 {{unknown type name 'Absent'}}
// expected-error@+1 {{'Absent' is not a type that this source declares}}
template <class T> MT_TYPES(Absent) AGAIN T unknown(T value);

// Every instantiation has this mistake, but it is reported once.
// expected-error@+1 {{has no output}}
template <class T> MT_TYPES(int) MT_TYPES(long) AGAIN void once(T value);
