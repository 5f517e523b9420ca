// Answers draws so that they rebuild a given value, which came from an object or from JSON.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "choices/chooser.h"
#include "values/value.h"

namespace metamorph::detail {

class ValueChooser final : public Chooser {
 public:
  explicit ValueChooser(const Value& root) : root_(root) { restart(); }

  void restart() override;
  Wide integer(IntegerDomain domain) override;
  double real(RealDomain domain) override;
  std::size_t open_sequence(Lengths lengths) override;
  bool open_optional(bool may_be_empty) override;
  void close_sequence() override { close(); }
  void open(const Scope& scope) override;
  void close() override;
  void integers(IntegerArray array) override;
  std::string text(Lengths lengths, const Alphabet& alphabet) override;

  const Value* given() override { return frames_.back().value; }
  void substitute(Value value) override;
  [[noreturn]] void refuse(std::string_view expected) override;

  // Throws a Misfit if a record had a field that nothing read. Scopes close in destructors, so
  // this cannot be thrown where it is noticed.
  void finish() const;

 private:
  struct Frame {
    const Value* value;
    const char* name = nullptr;          // how it is reached: as this field,
    std::optional<std::size_t> index{};  // or as this item
    bool is_optional = false;            // its only item is the value itself
    bool is_record = false;
    std::size_t next_item = 0;
    std::vector<const char*> fields_read{};
  };

  void open_field(const char* name);
  std::string path() const;

  const Value& root_;
  std::vector<Frame> frames_;
  std::deque<Value> substitutes_;
  std::string stray_field_;
};

}  // namespace metamorph::detail
