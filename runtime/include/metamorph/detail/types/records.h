// Users' structs and classes, through the description that the tool wrote.
#pragma once

#include <cstddef>
#include <limits>
#include <type_traits>
#include <utility>

#include "../storage.h"
#include "../support.h"
#include "containers.h"
#include "numbers.h"

namespace metamorph::detail {
namespace {

// A count that a function or a constructor may allocate.
template <class T>
T draw_size() {
  return state.given ? detail::draw<T>() : draw_between<T>(0, 64);
}

// What a description draws its parts with.
struct PartDrawer {
  template <class T>
  std::remove_cv_t<T> field(TypeTag<T> /*unused*/, const char* name) const {
    open_field(name);
    const ScopeCloser closer;
    return detail::draw<std::remove_cv_t<T>>();
  }

  template <class T>
  T& field(TypeTag<T&> /*unused*/, const char* name) const {
    return make_for_check<Bare<T>>([&] { return field(TypeTag<Bare<T>>{}, name); });
  }

  template <class T>
  std::remove_cv_t<T> bits(TypeTag<T> type, const char* name, unsigned width) const {
    using Integer = std::remove_cv_t<T>;
    if constexpr (std::is_integral_v<Integer> && !std::is_same_v<Integer, bool>) {
      open_field(name);
      const ScopeCloser closer;
      const unsigned unused = width < 8 * sizeof(T) ? 8 * sizeof(T) - width : 0;
      return draw_between<Integer>((std::numeric_limits<Integer>::min)() >> unused,
                                   (std::numeric_limits<Integer>::max)() >> unused);
    } else {
      return field(type, name);
    }
  }

  template <class T>
  void fill(T& part, const char* name) const {
    open_field(name);
    detail::fill(part);
    close_scope();
  }

  // The object may keep a reference to its constructor's argument.
  template <class T>
  Bare<T>& argument(TypeTag<T> /*unused*/) const {
    return noted(make_for_check<Bare<T>>(draw_item<Bare<T>>));
  }

  template <class T>
  Bare<T>& size(TypeTag<T> /*unused*/) const {
    return noted(make_for_check<Bare<T>>(draw_size<Bare<T>>));
  }

  template <class T>
  static T& noted(T& argument) {
    if (state.explaining) add_constructor_argument(detail::shown(argument));
    return argument;
  }
};

struct IgnoreField {
  template <class... Parts>
  void operator()(const char* /*unused*/, Parts&&... /*unused*/) const {}
};
template <class T>
using Fields = decltype(Description<T>::fields(IgnoreField{}, std::declval<const T&>()));
template <class T>
using DrawnByFields = decltype(Description<T>::draw(PartDrawer{}));

template <class T>
constexpr unsigned described_traits() {
  using Is = Description<T>;
  return (compiles<DrawnByFields, T> || Is::constructors > 0 ? drawable : 0) |
         (Is::loadable ? loadable : 0) | (Is::copyable ? copyable : 0) | (Is::plain ? plain : 0);
}

template <class T>
T construct() {
  open_record(type_label<T>);
  const ScopeCloser closer;
  try {
    const auto which = static_cast<int>(choose_index(Description<T>::constructors));
    if constexpr (std::is_move_constructible_v<T>) {
      if (state.explaining) {
        begin_construction();
        T object = Description<T>::construct(PartDrawer{}, which);
        end_construction(detail::shown(object));
        return object;
      }
    }
    return Description<T>::construct(PartDrawer{}, which);
  } catch (...) {
    constructor_threw();
  }
}

// No constructor need lead to a given state, so any object is built, and its fields are
// overwritten.
template <class T>
T load_class() {
  Slot<T> object;
  // While this draws aside nothing is given, so it takes the type's Generator, or a constructor.
  draw_aside([](void* slot) { static_cast<Slot<T>*>(slot)->fill(detail::draw<T>); }, &object);
  open_frozen(type_label<T>);
  open_record(type_label<T>);
  Description<T>::fields([](const char* name, auto& part) { PartDrawer{}.fill(part, name); },
                         *object);
  close_scope();
  close_scope();
  return std::move(*object);
}

template <class T>
T draw_described() {
  if constexpr (compiles<DrawnByFields, T>) {
    open_record(type_label<T>);
    const ScopeCloser closer;
    return Description<T>::draw(PartDrawer{});
  } else {
    if constexpr (Description<T>::loadable && std::is_move_constructible_v<T>) {
      if (state.given) return load_class<T>();
    }
    return construct<T>();
  }
}

// `each(visit)` calls visit(name, field of a, field of b) for every field.
template <class Each, class Mode>
bool equal_fields(Each each, Mode mode) {
  if constexpr (std::is_same_v<Mode, Near>) {
    Near shared = mode;
    bool reals_alone = true;
    each([&](const char* /*unused*/, const auto& a, const auto& b) {
      if constexpr (std::is_floating_point_v<Bare<decltype(a)>>) {
        include_in_scale(shared, a);
        include_in_scale(shared, b);
      } else {
        reals_alone = false;
      }
    });
    if (reals_alone) mode = shared;
  }
  bool same = true;
  each([&](const char* /*unused*/, const auto& a, const auto& b) {
    same = same && detail::equal(a, b, mode);
  });
  return same;
}

}  // namespace
}  // namespace metamorph::detail
