// Makes one program of many scans, in which each annotated function is tested once.
#pragma once

#include <string>
#include <vector>

#include "driver/scan.h"

namespace metamorph::tool {

/// Whether the annotations stand in the scanned source itself, and not in a header.
bool is_in_source(const Scan& scan, const Companion& companion);

/// Leaves each function's companion in one manifest. A function that no source defines or annotates
/// itself is kept only if it `belongs` to the program.
void assign_owners(llvm::MutableArrayRef<Scan> scans,
                   llvm::function_ref<bool(const Scan&, const Companion&)> belongs);

bool has_relations(llvm::ArrayRef<Scan> scans);

/// C++ that gives the functions the constants which only other sources could see.
std::string cross_file_constants(llvm::ArrayRef<Scan> scans);

/// Writes the source's unit files for the companions that it has now. `epilogue` ends the C++ one.
llvm::Error write_unit(const Scan& scan, llvm::StringRef epilogue = "");

/// What to compile in place of the source: its unit files, or else itself. `cxx` compiles the C++
/// side of a C source.
std::vector<Source> stand_ins(const Scan& scan, const Compiler& cxx);

/// Assigns owners and writes the unit files, for sources that were named on the command line.
llvm::Error assemble(llvm::MutableArrayRef<Scan> scans);

}  // namespace metamorph::tool
