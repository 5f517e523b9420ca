// Which names a clause uses, as far as its text tells.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "model/source.h"

namespace metamorph::tool {

/// Whether the word stands in the text, other than as a member or as a part of another word.
bool mentions(llvm::StringRef text, llvm::StringRef word);

/// Whether the clause calls something that the source's `include` helpers mention.
bool calls_helper(const SourceModel& model, const Clause& clause);

}  // namespace metamorph::tool
