// The grammar of the attributes: one function's annotations, cut into their clauses.
#pragma once

#include <optional>
#include <vector>

#include "reader/annotation.h"
#include "reader/diagnostics.h"
#include "reader/placement.h"

namespace metamorph::tool {

struct RelationSyntax {
  Span name;
  std::optional<Span> when, then, samples, cases, timeout;
};

struct ExampleSyntax {
  Span call;
  std::optional<Span> returns;
};

/// An `input` or a `buffer`.
struct ParameterSyntax {
  Span parameter;
  Span value;
};

struct Syntax {
  std::vector<RelationSyntax> relations;
  std::vector<ExampleSyntax> examples;
  std::vector<ParameterSyntax> inputs;
  std::vector<ParameterSyntax> buffers;
  std::vector<Span> preconditions;
  std::optional<Span> output;
  std::vector<Span> rejects;   ///< One type each.
  std::vector<Span> types;     ///< One instantiation each.
  std::vector<Span> includes;  ///< The header's name, with its quotes or angle brackets.

  /// Every piece of C++ in the above.
  std::vector<Span> clauses;

  /// The annotations that make a test: relations, then examples with a result.
  std::vector<const Annotation*> tests() const;
};

/// Leaves out what it reports.
Syntax parse_syntax(const AnnotatedFunction& function, Diagnostics& diagnostics);

}  // namespace metamorph::tool
