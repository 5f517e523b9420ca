// Finds the function that each annotation stands on.
#pragma once

#include <deque>
#include <vector>

#include "reader/annotation.h"
#include "reader/diagnostics.h"

namespace clang {
class ASTContext;
class FunctionDecl;
class SourceManager;
}  // namespace clang

namespace metamorph::tool {

struct AnnotatedDeclaration {
  clang::FunctionDecl* function = nullptr;
  std::vector<const Annotation*> annotations;
};

/// The annotated declarations of one function, in the order of the source.
using AnnotatedFunction = std::vector<AnnotatedDeclaration>;

/// Reports each annotation that stands on no function.
std::vector<AnnotatedFunction> place_annotations(std::deque<Annotation>& annotations,
                                                 clang::ASTContext& context,
                                                 Diagnostics& diagnostics);

/// Whether the macro named at `macro` is in front of the token, also within other macros.
bool comes_before(const clang::SourceManager& sources, clang::SourceLocation macro,
                  clang::SourceLocation token);

}  // namespace metamorph::tool
