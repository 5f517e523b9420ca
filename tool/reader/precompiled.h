// The tokens of a precompiled header never pass the preprocessor again, so its annotations would
// go missing without a word.
#pragma once

#include "reader/diagnostics.h"

namespace clang {
class CompilerInstance;
}

namespace metamorph::tool {

void refuse_precompiled_annotations(clang::CompilerInstance& compiler, Diagnostics& diagnostics);

}  // namespace metamorph::tool
