// An obfuscator's text is unreadable by design, so the relations observe what the text does.
#pragma once

#include <metamorph/annotations.h>

#include <cstdint>
#include <string>

// Rewrites one C function (see syntax.h for the subset) so that it is hard to read. The result
// varies with `time`. Throws std::invalid_argument for text outside the subset.
MT_INCLUDE("obfuscator_relations.h")
MT_INPUT(program, random_program())
MT_OUTPUT(compile_and_run(result))
MT_RELATION(compiles, then(before != "does not compile"))
MT_RELATION(keeps_behaviour, then(before == compile_and_run(program)))
MT_RELATION(equivalent_program, when(rewrite_harmlessly(program)))
MT_RELATION(twice, when(program = obfuscate(program, time)))
MT_RELATION(another_time, when(mt::redraw(time)))
std::string obfuscate(const std::string& program, std::uint32_t time);
