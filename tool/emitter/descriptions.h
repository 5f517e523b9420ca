// Writes what the runtime needs to draw, print, compare, save and load a user's type.
#pragma once

#include "emitter/code.h"
#include "model/type.h"

namespace metamorph::tool {

void emit_description(Code& code, const TypeDescription& type);

}  // namespace metamorph::tool
