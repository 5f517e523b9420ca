// One relation's entry in --mt_json. docs/running.md describes it.
#pragma once

#include <string>

#include "run/result.h"

namespace metamorph::detail {

inline constexpr int report_format = 1;

Value relation_json(const Result& result, const std::string& message);

}  // namespace metamorph::detail
