#include "export/comparisons.h"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <set>

#include "export/words.h"

namespace metamorph::detail {
namespace {

using Kind = Value::Kind;

struct StandIn {
  std::string_view name, needs, code;  // {overloads} is where those for the user's types go
};

// Each comes after those that it needs.
constexpr StandIn all_stand_ins[] = {
    {"same", "", R"(struct Same {
  template <class A, class B>
  bool operator()(const A& a, const B& b) const {
    if constexpr (std::is_floating_point_v<A>) return a == b || (a != a && b != b);
    else return a == b;
  }
{overloads}};
template <class A, class B = A>
bool same(const A& a, const B& b) { return Same()(a, b); }
)"},
    {"close", "", R"(struct Close {
  double tolerance;
  long double scale;
  template <class Reals>
  Close with(const Reals& reals) const {
    Close wider = *this;
    for (long double x : reals) wider.scale = std::max(wider.scale, std::isfinite(x) ? std::abs(x) : 0);
    return wider;
  }
  template <class A, class B>
  bool operator()(const A& a, const B& b) const {
    if constexpr (std::is_arithmetic_v<A> && std::is_arithmetic_v<B>) {
      const long double x = a, y = b;
      if (!std::isfinite(x) || !std::isfinite(y)) return x == y || (x != x && y != y);
      const double usual = std::is_same_v<A, float> || std::is_same_v<B, float> ? 1e-5 : std::is_integral_v<decltype(a + b)> ? 0 : 1e-9;
      return std::abs(x - y) <= (tolerance < 0 ? usual : tolerance) * std::max({scale, std::abs(x), std::abs(y)});
    } else return a == b;
  }
{overloads}};
template <class A, class B = A>
bool close(const A& a, const B& b, double tolerance = -1) { return Close{tolerance, 1}(a, b); }
)"},
    {"count", "same", R"(template <class Range, class Item>
auto count(const Range& range, const Item& item) {
  return std::count_if(std::begin(range), std::end(range), [&](const auto& x) { return Same()(x, item); });
}
)"},
    {"subset", "count", R"(template <class A, class B = A>
bool subset(const A& part, const B& whole) {
  return std::all_of(std::begin(part), std::end(part), [&](const auto& x) { return mt::count(part, x) <= mt::count(whole, x); });
}
)"},
    {"same_elements", "subset", R"(template <class A, class B = A>
bool same_elements(const A& a, const B& b) { return mt::subset(a, b) && mt::subset(b, a); }
)"},
    {"disjoint", "count", R"(template <class A, class B = A>
bool disjoint(const A& a, const B& b) {
  return std::none_of(std::begin(a), std::end(a), [&](const auto& x) { return mt::count(b, x) > 0; });
}
)"},
    {"similarity", "count", R"(template <class A, class B = A>
double similarity(const A& a, const B& b) {
  double shared = 0, all = 0;
  for (const auto& x : a) shared += mt::count(b, x) > 0 ? 1.0 / mt::count(a, x) : 0;
  for (const auto& x : a) all += 1.0 / mt::count(a, x);
  for (const auto& x : b) all += mt::count(a, x) == 0 ? 1.0 / mt::count(b, x) : 0;
  return all == 0 ? 1 : std::round(shared) / std::round(all);
}
)"},
    {"same_distribution", "count",
     R"(// Hoeffding's bound on each value's share and, for numbers, on the share below it. Its risk is 1e-9.
template <class A, class B = A>
bool same_distribution(const A& a, const B& b) {
  const double n = std::size(a), m = std::size(b), limit = std::log(4e9 * (n + m));
  const auto term = [](double p, double q) { return p <= 0 ? 0 : p * std::log(p / q); };
  const auto divergence = [&](double p, double q) { return term(p, q) + term(1 - p, 1 - q); };
  const auto is_even = [&](double left, double right) {
    const double all = left + right;
    return all == 0 || all == n + m || std::max(all * divergence(left / all, n / (n + m)), n * divergence(left / n, all / (n + m))) < limit;
  };
  const auto passes = [&](const auto& x) {
    if constexpr (std::is_arithmetic_v<std::decay_t<decltype(x)>>) {
      const auto below = [&](const auto& sample) { return std::count_if(std::begin(sample), std::end(sample), [&](auto y) { return y < x; }); };
      if (!is_even(below(a), below(b))) return false;
    }
    return is_even(mt::count(a, x), mt::count(b, x));
  };
  return std::all_of(std::begin(a), std::end(a), passes) && std::all_of(std::begin(b), std::end(b), passes);
}
)"}};

// Enough where only numbers are compared.
constexpr std::string_view close_for_reals = R"(template <class A, class B = A>
bool close(A a, B b, double tolerance = std::is_same_v<A, float> || std::is_same_v<B, float> ? 1e-5 : 1e-9) {
  const long double x = a, y = b, scale = std::max({1.0L, std::abs(x), std::abs(y)});
  return std::isfinite(x - y) ? std::abs(x - y) <= tolerance * scale : x == y || (x != x && y != y);
}
)";

bool has_nan(const Value& value) {
  return (value.kind == Kind::real && std::isnan(value.real)) ||
         std::any_of(value.items.begin(), value.items.end(), has_nan);
}

bool is_all_reals(const Value& value) {
  return !value.items.empty() &&
         std::all_of(value.items.begin(), value.items.end(), [&](const Value& item) {
           return item.kind == Kind::real && item.types.size() == 1 &&
                  item.width == value.items[0].width;
         });
}

// An overload of operator() for each type that == will not do for. A type is known only as far as
// the values show it, and no more is needed: two empty vectors are the same whatever they hold.
class Overloads {
 public:
  Overloads(const std::vector<const Value*>& values, bool is_close, Speller& speller)
      : is_close_(is_close), speller_(speller) {
    for (const Value* value : values) has_nan_ |= has_nan(*value);
    for (const Value* value : values) add(*value);
  }

  bool suffices_plain() const { return bodies_.empty() && !has_nan_; }

  std::string code() const {
    std::string code;
    for (const auto& [type, body] : bodies_) {
      const std::string parameter =
          type.back() == ']' ? "std::add_const_t<" + type + ">&" : type + " const&";
      code += fmt::format(
          "  bool operator()({0} a, {0} b) const {{\n    return {1};\n  }}\n", parameter,
          body.parts.empty() ? body.when_empty : fmt::format("{}", fmt::join(body.parts, " && ")));
    }
    return code;
  }

 private:
  struct Body {
    std::string when_empty = "(void)a, (void)b, true";
    std::vector<std::string> parts;

    void add(const std::string& part) {
      if (std::find(parts.begin(), parts.end(), part) == parts.end()) parts.push_back(part);
    }
  };

  bool needs_none(Typed typed, const std::string& type) const {
    const Value& value = typed.value;
    if (type.empty() || (typed.level == 0 && value.is_opaque())) return true;
    if (typed.is_array() || type.back() == '*') return false;
    const bool is_leaf = value.is_number() || value.kind == Kind::boolean ||
                         value.kind == Kind::enumerator || value.kind == Kind::text;
    if (typed.level == 0 && (is_leaf || type == "CString")) return true;
    if (is_close_) return false;
    if (type.rfind("std::", 0) != 0) return value.has_own_equality;
    return !has_nan_ && is_standard_throughout(type) && !contains(type, "_ptr<") &&
           !contains(type, "*") && !contains(type, "valarray<");
  }

  void add(Typed typed) {
    const std::string type = typed.type();
    if (needs_none(typed, type)) return;
    const Value& value = typed.value;
    if (typed.is_nullable()) return add_nullable(typed, bodies_[type]);
    if (typed.level > 0) return;
    if (typed.is_standard({"variant"}) && value.kind == Kind::variant) {
      bodies_[type].add("a.index() == b.index()");
      bodies_[type].add(fmt::format(
          "(a.index() != {0} || (*this)(std::get<{0}>(a), std::get<{0}>(b)))", value.integer));
    } else if (type.back() == '*') {
      bodies_[type].add("(a && b ? std::strcmp(a, b) == 0 : a == b)");
    } else if (value.kind == Kind::text) {
      bodies_[type].add("std::strncmp(a, b, sizeof a) == 0");
    } else if (value.kind == Kind::record || value.shape == Shape::tuple) {
      if (value.kind != Kind::record && type.rfind("std::", 0) != 0) return;
      add_parts(typed, bodies_[type]);
    } else if (value.kind == Kind::sequence) {
      add_range(value, bodies_[type]);
    }
    for (const Value& item : value.items) add(item);
  }

  void add_nullable(Typed typed, Body& body) {
    body.when_empty = "!a == !b";
    if (typed.level == 0 && typed.value.items.empty()) return;
    body.add("(a && b ? (*this)(*a, *b) : !a && !b)");
    add(typed.level > 0 ? typed.inner() : typed.value.items[0]);
  }

  std::string part_of(Typed typed, const char* object, std::size_t index) {
    if (typed.value.kind == Kind::record)
      return speller_.field(typed, object, typed.value.items[index].name);
    if (typed.is_standard({"complex"}))
      return fmt::format("{}.{}()", object, index == 0 ? "real" : "imag");
    return fmt::format("std::get<{}>({})", index, object);
  }

  void add_parts(Typed typed, Body& body) {
    const Value& value = typed.value;
    const bool shares_scale = is_close_ && is_all_reals(value);
    std::vector<std::string> lefts, rights;
    for (std::size_t i = 0; i < value.items.size(); ++i) {
      if (value.items[i].kind == Kind::null && value.items[i].type == "{}") continue;
      lefts.push_back(part_of(typed, "a", i));
      rights.push_back(part_of(typed, "b", i));
      if (!shares_scale) body.add(fmt::format("(*this)({}, {})", lefts.back(), rights.back()));
    }
    if (!shares_scale) return;
    const std::string reals = fmt::format("std::vector<{}>", Typed(value.items[0]).type());
    body.add(fmt::format("(*this)({0}{{{1}}}, {0}{{{2}}})", reals, fmt::join(lefts, ", "),
                         fmt::join(rights, ", ")));
    add_range(value, bodies_[reals]);
  }

  void add_range(const Value& value, Body& body) const {
    const bool is_unordered =
        value.shape == Shape::unordered_list || value.shape == Shape::unordered_map;
    body.when_empty = "(std::begin(a) == std::end(a)) == (std::begin(b) == std::end(b))";
    if (value.items.empty()) return;
    body.add(fmt::format("std::{}(std::begin(a), std::end(a), std::begin(b), std::end(b), {})",
                         is_unordered ? "is_permutation" : "equal",
                         is_close_ && is_all_reals(value) ? "with(a).with(b)" : "*this"));
  }

  bool is_close_, has_nan_ = false;
  Speller& speller_;
  std::map<std::string, Body> bodies_;
};

const StandIn* find_stand_in(std::string_view name) {
  const auto* const found = std::find_if(std::begin(all_stand_ins), std::end(all_stand_ins),
                                         [&](const StandIn& one) { return one.name == name; });
  return found == std::end(all_stand_ins) ? nullptr : found;
}

std::vector<std::string_view> metamorph_names(std::string_view code) {
  std::vector<std::string_view> names;
  for (const std::string_view word : words_of(code)) {
    if (word.rfind("mt::", 0) == 0) names.push_back(word.substr(4));
  }
  return names;
}

}  // namespace

bool has_plain_equality(const std::vector<const Value*>& values) {
  Speller unused;
  return Overloads(values, false, unused).suffices_plain();
}

std::string unsupported_name(std::string_view code) {
  for (const std::string_view name : metamorph_names(code)) {
    if (find_stand_in(name) == nullptr) return fmt::format("mt::{}", name);
  }
  return "";
}

std::string stand_ins(std::string_view code, const std::vector<const Value*>& values,
                      Speller& speller) {
  std::set<const StandIn*> used;
  for (const std::string_view name : metamorph_names(code)) {
    for (const StandIn* one = find_stand_in(name); one != nullptr; one = find_stand_in(one->needs))
      used.insert(one);
  }
  const bool are_reals = std::all_of(values.begin(), values.end(), [](const Value* value) {
    return value->kind == Kind::real && value->types.size() == 1;
  });
  std::string text;
  for (const StandIn* one : used) {
    text += one->name == "close" && are_reals ? close_for_reals : one->code;
    constexpr std::string_view gap = "{overloads}";
    if (const std::size_t at = text.find(gap); at != std::string::npos)
      text.replace(at, gap.size(), Overloads(values, one->name == "close", speller).code());
  }
  return text.empty() ? "" : "namespace mt {\n" + text + "}  // namespace mt\n";
}

}  // namespace metamorph::detail
