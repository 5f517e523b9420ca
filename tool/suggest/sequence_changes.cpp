// Reordering, growing, shrinking, cutting and padding sequences and strings.
#include <fmt/format.h>

#include "suggest/changes.h"

namespace metamorph::tool::suggest {
namespace {

using fmt::format;
using Kind = Change::Kind;
using Form = Shape::Kind;

class SequenceChanges {
 public:
  SequenceChanges(const Subject& subject, const Input& input, std::vector<Change>& changes)
      : subject_(subject), input_(input), x_(input.name), changes_(changes) {}

  void add_all() {
    const Shape& shape = input_.shape;
    if (shape.has(Form::character) &&
        (shape.can_grow() ? !shape.is(Form::set) : shape.parts.empty()) &&
        !shape.has(Form::record) && !shape.has(Form::wrapper))
      add(Kind::recase, "recasing", "mt::change_case({})", "MT_CASE_FREE");
    if (shape.has_order()) add_reorderings();
    if (!shape.can_grow()) return;
    add_elements();
    if (shape.has_order()) add_padding();
    if (subject_.definition->is_plain_function) add_splits();
    for (const Input& other : subject_.inputs) {
      if (&input_ < &other && other.shape.type == shape.type) add_with_twin(other);
      if (other.shape.type == shape.parts[0].type) add_with_element(other);
    }
  }

 private:
  /// In `statements`, {0} is the input.
  Change& add(Kind kind, const std::string& verb, const std::string& statements,
              const char* macro = nullptr) {
    changes_.push_back(
        {kind, verb + "_" + x_, parts_of(input_), format(fmt::runtime(statements), x_)});
    if (macro) changes_.back().macros = {{"same", format("{}({})", macro, x_)}};
    return changes_.back();
  }

  Change& equate(Change& change, std::string expected, std::string actual) {
    change.expected = std::move(expected);
    change.actual = std::move(actual);
    return change;
  }

  std::string new_item() const {
    const Shape& element = input_.shape.parts[0];
    if (element.is(Form::character)) return "mt::pick(' ', '~')";
    if (element.is_number()) return format("mt::any<{}>()", element.type);
    return "mt::any<std::decay_t<decltype({0})>::value_type>()";
  }

  void add_reorderings() {
    add(Kind::permute, "permuting", "mt::permute({})", "MT_ORDER_FREE");
    if (subject_.output.has_order())
      equate(add(Kind::reverse, "mirrors", "mt::reverse({})", "MT_MIRRORS"),
             format("mt::reversed({})", before_), after_);
    add(Kind::reverse, "reversing", "mt::reverse({})", "MT_REVERSAL_FREE");
    if (input_.shape.can_grow())
      add(Kind::rotate, "rotating", "mt::rotate({})", "MT_ROTATION_FREE");
  }

  void add_elements() {
    const Shape &shape = input_.shape, &output = subject_.output;
    Words terms;
    if (shape.parts[0].is_number()) terms = {item_, format("1.0L * {0} * {0}", item_)};
    add(Kind::insert, "inserting_into",
        format("auto {0} = {1}; mt::insert({{0}}, {0})", item_, new_item()))
        .terms = terms;
    add(Kind::remove, "removing_from", format("auto {} = mt::remove({{}})", item_)).terms = terms;
    if (!shape.is(Form::set)) {
      add(Kind::duplicate, "duplicating_in", "mt::duplicate({})", "MT_DUPLICATE_FREE");
      add(Kind::repeat, "repeating", "{0} = mt::joined({0}, {0})", "MT_REPETITION_FREE");
    }
    if (output.can_grow() && output.parts[0].type == shape.parts[0].type)
      equate(add(Kind::keep, "keeping", ""), x_, before_).macros = {
          {"same elements", format("MT_REARRANGES({})", x_)},
          {"narrows", format("MT_SELECTS({})", x_)}};
  }

  void add_padding() {
    const Shape& element = input_.shape.parts[0];
    if (!element.is_number() && !element.is(Form::character)) return;
    const std::string pad = element.is_number() ? "0" : "' '";
    add(Kind::pad, "padding_front_of", "{0}.insert({0}.begin(), " + pad + ")").macros = {
        {"same", format("MT_IGNORES_LEADING({}, {})", x_, pad)}};
    add(Kind::pad, "padding_end_of", "{0}.push_back(" + pad + ")").macros = {
        {"same", format("MT_IGNORES_TRAILING({}, {})", x_, pad)}};
    if (element.is(Form::character) && llvm::is_contained(subject_.constants, '0'))
      add(Kind::pad, "zero_before", "{0}.insert({0}.begin(), '0')");
  }

  // The output for the whole, from those for its head and its tail.
  void add_splits() {
    if (subject_.inputs.size() != subject_.definition->parameters.size()) return;
    const std::string tail = subject_.variable("tail");
    const std::string name = llvm::StringRef("::" + subject_.name).rsplit("::").second.str();
    const std::string rest = call_with(name, subject_, input_, tail);
    const auto whole_is = [&](const char* verb, const char* combination) -> Change& {
      return equate(add(Kind::split, verb, format("auto {} = mt::split({{}})", tail)),
                    format(fmt::runtime(combination), after_, rest), before_);
    };
    const Shape& output = subject_.output;
    if (output.is_number()) {
      whole_is("additive", "{} + {}").macros = {
          {"same",
           format("MT_ADDITIVE({}, {})", x_, call_with(name, subject_, input_, "mt_tail"))}};
      whole_is("larger_part_of", "std::max({}, {})");
      whole_is("smaller_part_of", "std::min({}, {})");
    } else if (output.type == "bool") {
      whole_is("both_parts_of", "{} && {}");
      whole_is("either_part_of", "{} || {}");
    } else if (output.can_grow()) {
      whole_is("part_by_part", "mt::joined({}, {})");
      if (output.has_order()) whole_is("last_part_first", "mt::joined({1}, {0})");
    }
  }

  void add_with_twin(const Input& twin) {
    const auto add_both = [&](Kind kind, const char* verb, const std::string& draw,
                              const std::string& call) {
      Change& change = add(kind, verb, draw + call + "; " + format(fmt::runtime(call), twin.name));
      change.name += "_" + twin.name;
      change.parts.merge(parts_of(twin));
    };
    const std::string draw = format("auto {} = {}; ", item_, new_item());
    if (!input_.shape.has_order())
      return add_both(Kind::insert, "inserting_into", draw, "mt::insert({0}, " + item_ + ")");
    add_both(Kind::reverse, "reversing", "", "mt::reverse({0})");
    add_both(Kind::repeat, "repeating", "", "{0} = mt::joined({0}, {0})");
    add_both(Kind::pad, "appending_to", draw, "{0}.push_back(" + item_ + ")");
    add_both(Kind::pad, "prepending_to", draw, "{0}.insert({0}.begin(), " + item_ + ")");
  }

  // As in a search for a value.
  void add_with_element(const Input& element) {
    Change& change = add(Kind::insert, format("inserting_{}_into", element.name),
                         "mt::insert({0}, " + element.name + ")");
    change.is_special = true;
    if (subject_.output.type == "bool") equate(change, "true", after_);
  }

  const Subject& subject_;
  const Input& input_;
  const std::string& x_;
  std::vector<Change>& changes_;
  const std::string before_ = subject_.variable("before"), after_ = subject_.variable("after"),
                    item_ = subject_.variable("item");
};

}  // namespace

void add_sequence_changes(const Subject& subject, std::vector<Change>& changes) {
  for (const Input& input : subject.inputs) SequenceChanges(subject, input, changes).add_all();
}

}  // namespace metamorph::tool::suggest
