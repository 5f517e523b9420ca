# Finds Clang, and each library that the enclosing project has not already brought.

set(METAMORPH_LLVM_VERSION "" CACHE STRING
    "The Clang to build on, 19 to 22. By default the compiler's own, else the oldest installed")

set(supported 19 20 21 22)
set(candidates ${supported})
string(REGEX MATCH "^[0-9]+" compiler_major "${CMAKE_CXX_COMPILER_VERSION}")
if(METAMORPH_LLVM_VERSION)
  set(candidates ${METAMORPH_LLVM_VERSION})
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND compiler_major IN_LIST supported)
  list(PREPEND candidates ${compiler_major})
endif()

# LLVM's own package wants every static library and tool of its build to be installed, and would
# collide with an enclosing project's LLVM. Two shared libraries and their headers are all we need.
function(metamorph_check_llvm_config result program)
  execute_process(COMMAND "${program}" --version --includedir OUTPUT_VARIABLE answer)
  string(REGEX MATCH "^([0-9]+)[^\n]*\n([^\n]*)" answer "${answer}")
  if(NOT CMAKE_MATCH_1 IN_LIST candidates OR NOT EXISTS "${CMAKE_MATCH_2}/clang/AST/Decl.h")
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

list(TRANSFORM candidates PREPEND llvm-config- OUTPUT_VARIABLE names)
find_program(METAMORPH_LLVM_CONFIG NAMES ${names} llvm-config VALIDATOR metamorph_check_llvm_config
             DOC "llvm-config of the LLVM and Clang to build on")
if(NOT METAMORPH_LLVM_CONFIG)
  list(GET candidates 0 v)
  message(FATAL_ERROR
    "Metamorph needs the development files of Clang 19 to 22. On Debian or Ubuntu:\n"
    "  apt-get install clang-${v} libclang-${v}-dev libclang-cpp${v}-dev llvm-${v}-dev\n"
    "For a Clang in another place, pass -DMETAMORPH_LLVM_CONFIG=<its llvm-config>.")
endif()

foreach(question version bindir includedir libdir has-rtti)
  execute_process(COMMAND "${METAMORPH_LLVM_CONFIG}" --${question} OUTPUT_VARIABLE llvm_${question}
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()
string(REGEX MATCH "^[0-9]+" llvm_major "${llvm_version}")
if(NOT llvm_major IN_LIST supported OR NOT llvm_major IN_LIST candidates)
  message(FATAL_ERROR "${METAMORPH_LLVM_CONFIG} is LLVM ${llvm_version}, but this build needs one "
                      "of: ${candidates}. Remove METAMORPH_LLVM_CONFIG from the cache.")
endif()
message(STATUS "Metamorph: building on Clang ${llvm_version}")

foreach(library clang-cpp LLVM)
  find_library(llvm_library_${library} ${library} PATHS "${llvm_libdir}" NO_DEFAULT_PATH NO_CACHE)
  if(NOT llvm_library_${library})
    message(FATAL_ERROR "Metamorph needs the shared lib${library} in ${llvm_libdir}. On Debian or "
      "Ubuntu:\n  apt-get install libclang-cpp${llvm_major}-dev llvm-${llvm_major}-dev")
  endif()
endforeach()

find_package(Threads REQUIRED)
include("${PROJECT_SOURCE_DIR}/cmake/package/Runtime.cmake")
_metamorph_require(fmt::fmt-header-only fmt libfmt-dev)
if(PROJECT_IS_TOP_LEVEL)
  _metamorph_require(GTest::gtest GTest libgtest-dev)
  _metamorph_require(nlohmann_json::nlohmann_json nlohmann_json nlohmann-json3-dev)
endif()
