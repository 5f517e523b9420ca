// What --mt_export writes.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "run/result.h"

namespace metamorph::detail {

struct DerivedCases {
  const Subject* subject = nullptr;
  std::vector<Value> cases;  // see derived_case
};

DerivedCases derived_cases(const Result& result);

// In the format that the file's name asks for.
std::string export_text(const std::filesystem::path& file,
                        const std::vector<const DerivedCases*>& relations);

}  // namespace metamorph::detail
