// What the user gets: a report, and on request the annotations in the sources.
#pragma once

#include "llvm/Support/raw_ostream.h"
#include "suggest/study.h"

namespace metamorph::tool::suggest {

void print_report(const Studies& studies, bool applied, llvm::raw_ostream& out);

/// Leaves a file without suggestions untouched, and refuses one that has changed since it was read.
llvm::Error apply(const Studies& studies, llvm::ArrayRef<SourceFile> files);

}  // namespace metamorph::tool::suggest
