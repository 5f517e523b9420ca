// One function's parameters while they are being read, and the steps that read them.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "model/function.h"
#include "reader/reading.h"
#include "reader/syntax.h"

namespace metamorph::tool {

/// A parameter, with what only the reader needs of it.
struct Slot : Parameter {
  const clang::ParmVarDecl* declaration = nullptr;  ///< Null for `self`.
  clang::QualType declared;
  clang::QualType drawn;  ///< The owned type or its element, which must be drawable.
  std::optional<Span> input_syntax;
  std::optional<ParameterSyntax> buffer_syntax;
  bool is_self = false;
  bool is_modified = false;  ///< The caller can see what the call does to it.
  bool is_handle = false;    ///< It stands for something that cannot be observed.
};

struct Signature {
  Reading& reading;
  const clang::FunctionDecl& function;
  const Syntax& syntax;
  clang::SourceLocation at;  ///< Where a mistake about the function as a whole is reported.
  std::vector<Slot> slots;
  std::vector<std::vector<std::string>> names;  ///< See Function::parameter_names.

  /// The slot that the word names in that span's declaration.
  std::optional<std::size_t> find(const Span& span, llvm::StringRef word) const;
  /// The words that stand alone in the span, and those in the macros that it uses.
  Names words_in(const Span& span) const;
  /// The slots that the span names.
  std::vector<std::size_t> named_in(const Span& span) const;
  /// The token by which the span uses the slot, unless it declares that name itself.
  const Token* use_of(std::size_t slot, const Span& span) const;

  Clause clause(const Span& span) const;

  /// Reports at `at`, and points at the parameter.
  void refuse(const Slot& slot, const std::string& message) const;
};

/// Makes the slots, and gives them their `input` and `buffer`.
void declare_slots(Signature& signature, const AnnotatedFunction& annotated);

/// Hides each length behind its buffer, and gives each buffer its owned form.
void read_buffers(Signature& signature);

/// Reports a pointer that one drawn value would not be enough for.
void require_buffer(const Signature& signature, std::size_t index);

/// Gives the other slots their owned forms, and reports those that cannot be drawn.
void read_owned_forms(Signature& signature);

/// Sets the slot's owned type to a string or a vector of these elements.
void own_as_sequence(Slot& slot, clang::QualType element, TypeNames& names);

std::vector<std::size_t> draw_order(const Signature& signature);

/// The slot that is the output, if one is. Reports where `output` is required.
std::optional<std::size_t> read_output(Signature& signature);

std::vector<Relation> read_relations(const Signature& signature);
std::vector<Example> read_examples(Signature& signature);

}  // namespace metamorph::tool
