// A target's headers may hold relations although none of its sources includes them, and a
// header-only target has no source at all. One generated source includes those headers.
#pragma once

#include "driver/cmake/ownership.h"
#include "driver/scan.h"

namespace metamorph::tool {

struct HeaderScan {
  Scan scan;
  Words watched;  ///< The files and folders whose change could change the scan.
};

/// `scans` are those of the target's sources. The generated source is compiled by `cxx`.
llvm::Expected<HeaderScan> scan_unincluded_headers(const Ownership& ownership,
                                                   llvm::ArrayRef<Scan> scans, const Compiler& cxx,
                                                   const std::string& folder);

}  // namespace metamorph::tool
