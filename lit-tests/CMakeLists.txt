find_package(Python3 REQUIRED COMPONENTS Interpreter)

# Debian ships lit as a script in llvm-N-tools, and any version of it will do.
file(GLOB debian_lit_folders /usr/lib/llvm-19/build/utils/lit /usr/lib/llvm-2*/build/utils/lit)
find_program(METAMORPH_LIT NAMES lit lit.py llvm-lit NAMES_PER_DIR
             HINTS "${llvm_bindir}" ${debian_lit_folders})
if(NOT METAMORPH_LIT OR NOT EXISTS "${llvm_bindir}/FileCheck")
  message(WARNING "The lit tests are left out, as they need lit and FileCheck. On Debian or "
                  "Ubuntu:\n  apt-get install llvm-${llvm_major}-tools")
  return()
endif()

configure_file(site.json.in site.json @ONLY)
configure_file(lit.in "${PROJECT_BINARY_DIR}/lit" @ONLY
               FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE
                                WORLD_READ WORLD_EXECUTE)
add_test(NAME lit COMMAND "${PROJECT_BINARY_DIR}/lit" "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(lit PROPERTIES LABELS lit TIMEOUT 3600)
