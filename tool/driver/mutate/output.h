// The results of `metamorph mutate`, for people and as JSON.
#pragma once

#include <string>

#include "driver/mutate/scores.h"
#include "llvm/Support/JSON.h"

namespace metamorph::tool {

std::string mutation_text(const Scores& scores, const FileTexts& originals);
llvm::json::Value mutation_json(const Scores& scores, const FileTexts& originals);

}  // namespace metamorph::tool
