// The text of a call as a programmer would write it, for the tests that the runtime exports.
#pragma once

#include <string>

#include "emitter/code.h"
#include "model/source.h"

namespace metamorph::tool {

/// Declares the function's `mt_rt::PlainCall`, and returns its name.
std::string emit_plain_call(Code& code, const SourceModel& model, const Function& function);

}  // namespace metamorph::tool
