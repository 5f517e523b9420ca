/* What capture writes into a copy of a function. It is read before the user's source, in C or C++,
   so it includes nothing and names no type of the user's: it only hands on addresses. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

/* `key` stands for the function. `instance` tells a template's instantiations apart, and is null
   for any other function. The result is for one of the two functions below. */
void* metamorph_enter(unsigned long long key, const void* instance, const void* const* arguments);
void metamorph_leave(void** call);
void metamorph_leave_at_once(void* call);

/* A declaration that sees how the call ends. */
#define METAMORPH_PROBE(enter) \
  void* metamorph_call __attribute__((cleanup(metamorph_leave))) = enter

#ifdef __cplusplus
}

/* An expression, for where no such variable may stand. */
#define METAMORPH_PROBE_AT_ONCE(enter) \
  (__builtin_is_constant_evaluated() ? void() : metamorph_leave_at_once(enter))

namespace metamorph_probe {

template <class T>
struct Bare {
  using Type = T;
};
template <class T>
struct Bare<T* __restrict> : Bare<T*> {};

template <class... Types>
inline char instance;

// The qualifiers of a parameter differ between a function's declarations.
template <class T>
Bare<T> bare(const volatile T&);
template <class Result, class... Parameters>
Bare<void()> bare(Result (&)(Parameters...));

template <class... Arguments>
const void* instance_for(Arguments*... arguments) {
  return &instance<typename decltype(metamorph_probe::bare(*arguments))::Type...>;
}

template <class... Arguments>
void* enter(unsigned long long key, bool is_template, Arguments&... arguments) {
  const void* const addresses[] = {(const void*)__builtin_addressof(arguments)..., nullptr};
  return metamorph_enter(
      key, is_template ? metamorph_probe::instance_for(__builtin_addressof(arguments)...) : nullptr,
      addresses);
}

}  // namespace metamorph_probe
#endif
