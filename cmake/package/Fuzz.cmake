# metamorph_add_fuzzer(<target>)
#
# Adds <target>_metamorphic_fuzzer: the relations of <target>_metamorphic behind
# LLVMFuzzerTestOneInput. Call metamorph_add_tests first.
#
# ClusterFuzzLite and OSS-Fuzz name their engine in LIB_FUZZING_ENGINE, and instrument the code
# through CFLAGS and CXXFLAGS. Then the fuzzer is part of the default build. Otherwise it uses
# Clang's libFuzzer, and is built only when it is named.
function(metamorph_add_fuzzer name)
  if(ARGN)
    message(FATAL_ERROR "metamorph_add_fuzzer: unknown arguments: ${ARGN}")
  endif()
  if(TARGET "${name}")
    _metamorph_unalias(target ${name})
  endif()
  if(NOT TARGET "${name}" OR NOT TARGET ${target}_metamorphic)
    message(FATAL_ERROR "metamorph_add_fuzzer: call metamorph_add_tests(${name}) first.")
  endif()
  if(NOT DEFINED LIB_FUZZING_ENGINE)
    set(LIB_FUZZING_ENGINE "$ENV{LIB_FUZZING_ENGINE}" CACHE STRING
        "The flag or library that links a fuzzing engine. Empty for Clang's libFuzzer.")
  endif()

  set(fuzzer ${target}_metamorphic_fuzzer)
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  if(NOT LIB_FUZZING_ENGINE AND (NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang" OR
                                 ("C" IN_LIST languages AND NOT CMAKE_C_COMPILER_ID MATCHES "Clang")))
    # The project must still configure and build with GCC.
    add_custom_target(${fuzzer} VERBATIM
      COMMAND "${CMAKE_COMMAND}" -E echo
              "${fuzzer} needs Clang: configure a new build folder with CC=clang CXX=clang++."
      COMMAND "${CMAKE_COMMAND}" -E false)
    return()
  endif()

  add_executable(${fuzzer})
  _metamorph_clear(${fuzzer})
  if(LIB_FUZZING_ENGINE)
    separate_arguments(engine UNIX_COMMAND "${LIB_FUZZING_ENGINE}")
  else()
    set(engine -fsanitize=fuzzer)
    set_target_properties(${fuzzer} PROPERTIES EXCLUDE_FROM_ALL ON
                          METAMORPH_INSTRUMENTATION --flag=-fsanitize=fuzzer-no-link)
  endif()
  # The engine goes first, so that its `main` is taken and not the runtime's.
  set_property(TARGET ${fuzzer} PROPERTY LINK_LIBRARIES ${engine})

  # Runs after _metamorph_finish, which completes the test program.
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]]
                                           CALL _metamorph_finish_fuzzer ${target}_metamorphic)")
endfunction()

# The fuzzer follows the test program's plan, so nothing is scanned twice.
function(_metamorph_finish_fuzzer program)
  set(fuzzer ${program}_fuzzer)
  _metamorph_mirror(${program} ${fuzzer})
  get_property(link_depends TARGET ${program} PROPERTY LINK_DEPENDS)
  set_property(TARGET ${fuzzer} APPEND PROPERTY LINK_DEPENDS ${link_depends})

  get_property(instrumentation TARGET ${fuzzer} PROPERTY METAMORPH_INSTRUMENTATION)
  foreach(language C CXX)
    get_property(launcher TARGET ${program} PROPERTY ${language}_COMPILER_LAUNCHER)
    list(POP_BACK launcher dashes)
    set_property(TARGET ${fuzzer} PROPERTY ${language}_COMPILER_LAUNCHER
                 ${launcher} ${instrumentation} ${dashes})
  endforeach()
  add_dependencies(${fuzzer} ${program}_assemble)
endfunction()
