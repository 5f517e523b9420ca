// The file that tests one function.
#pragma once

#include <cstddef>
#include <string>

#include "emitter/code.h"
#include "model/source.h"

namespace metamorph::tool {

struct CompanionNames {
  std::string path;     ///< Where the text will be written.
  std::string prelude;  ///< Relative to it.
  std::string scope;    ///< A namespace, unique among the source's companions.
};

std::string emit_companion(const SourceModel& model, const Function& function,
                           const CompanionNames& names);

/// `mt_inputs`, with the functions that draw it, check it and give examples of it.
void emit_inputs(Code& code, const Function& function);
bool has_admission(const Function& function);
bool has_redraw(const Function& function);

/// `mt_call`.
void emit_call(Code& code, const Function& function);

/// Declares that declaration's name for each visible parameter, as a member of `inputs`.
void emit_bindings(Code& code, const Function& function, std::size_t declaration,
                   const std::string& inputs);

}  // namespace metamorph::tool
