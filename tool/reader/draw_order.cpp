// Parameters without an `input` are drawn first, then the inputs as they are written. A buffer
// whose length depends on others follows as soon as they are drawn.
#include "fmt/core.h"
#include "reader/signature.h"

namespace metamorph::tool {
namespace {

class Order {
 public:
  explicit Order(const Signature& signature)
      : signature_(signature), is_drawn_(signature.slots.size()) {}

  std::vector<std::size_t> settle() {
    add_ready();
    for (const ParameterSyntax& input : signature_.syntax.inputs) {
      const auto index = signature_.find(input.parameter, input.parameter.tokens[0].text);
      if (!index || is_drawn_[*index]) continue;
      report_early_uses(*index, input.value);
      add(*index);
      add_ready();
    }
    for (const auto& [index, slot] : llvm::enumerate(signature_.slots))
      if (!is_drawn_[index] && !slot.hidden() && slot.buffer_syntax)
        signature_.reading.diagnostics.error(
            slot.buffer_syntax->value.location(),
            fmt::format("the length of '{}' depends on itself", slot.name));
    return order_;
  }

 private:
  void add(std::size_t index) {
    is_drawn_[index] = true;
    order_.push_back(index);
  }

  bool is_ready(const Slot& slot) const {
    if (slot.hidden() || slot.input) return false;
    if (slot.leader) return is_drawn_[*slot.leader];
    return !slot.length || llvm::all_of(signature_.named_in(slot.buffer_syntax->value),
                                        [&](std::size_t part) { return is_drawn_[part]; });
  }

  void add_ready() {
    for (std::size_t drawn = -1; drawn != order_.size();) {
      drawn = order_.size();
      for (const auto& [index, slot] : llvm::enumerate(signature_.slots))
        if (!is_drawn_[index] && is_ready(slot)) add(index);
    }
  }

  void report_early_uses(std::size_t drawn, const Span& input) const {
    for (const auto& [index, slot] : llvm::enumerate(signature_.slots)) {
      const Token* use =
          is_drawn_[index] || slot.hidden() ? nullptr : signature_.use_of(index, input);
      if (!use) continue;
      signature_.reading.diagnostics.error(
          input.with(*use).location(),
          index == drawn
              ? fmt::format("'{}' is used in its own input", use->text.str())
              : fmt::format("'{}' is not drawn yet; move this input below {}", use->text.str(),
                            slot.input ? "its mt::input" : "those of its length"));
    }
  }

  const Signature& signature_;
  std::vector<bool> is_drawn_;
  std::vector<std::size_t> order_;
};

}  // namespace

std::vector<std::size_t> draw_order(const Signature& signature) {
  return Order(signature).settle();
}

}  // namespace metamorph::tool
