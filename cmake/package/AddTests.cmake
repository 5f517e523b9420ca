# metamorph_add_tests(<target> [OPTIONS <flag>...] [TEST_PREFIX <prefix>]
#                     [WORKING_DIRECTORY <dir>] [PROPERTIES <name> <value>...]
#                     [CAPTURE <program>... [CAPTURE_OPTIONS <word>...] [CAPTURE_CORPUS <dir>]])
#
# Adds the program <target>_metamorphic to the default build, and its tests to CTest.
#
# It is built in three steps:
#   scan      An object library has the target's sources and flags, and the tool as its compiler
#             launcher. Each "object" is a scan: the source's annotations and generated files.
#   assemble  One command gives each function to one source, and writes a plan.
#   compile   The program has the same sources and flags again. By the plan, its launcher compiles
#             a source's unit, or copies the target's own object.
function(metamorph_add_tests target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "CAPTURE_CORPUS;TEST_PREFIX;WORKING_DIRECTORY"
                        "CAPTURE;CAPTURE_OPTIONS;OPTIONS;PROPERTIES")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "metamorph_add_tests: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT arg_CAPTURE AND (arg_CAPTURE_CORPUS OR arg_CAPTURE_OPTIONS
                          OR "CAPTURE" IN_LIST arg_KEYWORDS_MISSING_VALUES))
    message(FATAL_ERROR "metamorph_add_tests: CAPTURE needs the programs to capture from.")
  endif()
  _metamorph_tested_target(target "${target}")

  set(program ${target}_metamorphic)
  add_executable(${program})
  add_library(${program}_scan OBJECT EXCLUDE_FROM_ALL)
  _metamorph_clear(${program})
  _metamorph_clear(${program}_scan)

  set(directory "${arg_WORKING_DIRECTORY}")
  if(NOT directory)
    set(directory "${CMAKE_CURRENT_BINARY_DIR}")
  endif()
  include(GoogleTest)
  gtest_discover_tests(${program} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    TEST_PREFIX "${arg_TEST_PREFIX}" WORKING_DIRECTORY "${directory}"
    EXTRA_ARGS ${arg_OPTIONS} PROPERTIES ${arg_PROPERTIES})
  _metamorph_enable_testing()
  _metamorph_accept_attributes(${target})

  # The target may yet get sources and flags, and the project its own GoogleTest.
  get_property(has_started GLOBAL PROPERTY METAMORPH_TESTED_TARGETS SET)
  if(NOT has_started)
    cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _metamorph_finish)
  endif()
  set_property(GLOBAL APPEND PROPERTY METAMORPH_TESTED_TARGETS ${target})
  if(arg_CAPTURE)
    _metamorph_add_capture(${target} PROGRAMS ${arg_CAPTURE} OPTIONS ${arg_CAPTURE_OPTIONS}
      CORPUS ${arg_CAPTURE_CORPUS} WORKING_DIRECTORY ${arg_WORKING_DIRECTORY})
  endif()
endfunction()

function(_metamorph_tested_target result name)
  if(NOT TARGET "${name}")
    message(FATAL_ERROR "metamorph_add_tests: there is no target '${name}' yet.")
  endif()
  _metamorph_unalias(target ${name})
  get_property(type TARGET ${target} PROPERTY TYPE)
  get_property(is_imported TARGET ${target} PROPERTY IMPORTED)
  if(is_imported OR type STREQUAL "UTILITY")
    message(FATAL_ERROR "metamorph_add_tests: '${name}' is no library or executable of this "
                        "project. To test another project's functions, redeclare them in a target.")
  endif()
  if(TARGET ${target}_metamorphic)
    message(FATAL_ERROR "metamorph_add_tests: '${name}' already has its tests.")
  endif()
  set(${result} ${target} PARENT_SCOPE)
endfunction()

# Compilers warn of [[mt::...]], in the target and wherever its headers are included.
function(_metamorph_accept_attributes target)
  set(options "")
  foreach(language C CXX)
    set(for_gcc -Wno-attributes=mt::)
    # clang-tidy reads GCC's command line.
    if(CMAKE_${language}_CLANG_TIDY)
      list(APPEND for_gcc -Wno-unknown-warning-option -Wno-unknown-attributes)
    endif()
    list(APPEND options "$<$<COMPILE_LANG_AND_ID:${language},GNU>:${for_gcc}>"
                        "$<$<COMPILE_LANG_AND_ID:${language},Clang>:-Wno-unknown-attributes>")
  endforeach()
  get_property(type TARGET ${target} PROPERTY TYPE)
  if(NOT type STREQUAL "INTERFACE_LIBRARY")
    set_property(TARGET ${target} APPEND PROPERTY COMPILE_OPTIONS "${options}")
  endif()
  set_property(TARGET ${target} APPEND
               PROPERTY INTERFACE_COMPILE_OPTIONS "$<BUILD_INTERFACE:${options}>")
endfunction()

# CTest finds a test only if testing is on in its directory and in all above it.
function(_metamorph_enable_testing)
  set(directory "${CMAKE_CURRENT_SOURCE_DIR}")
  while(directory)
    cmake_language(DEFER DIRECTORY "${directory}" CALL enable_testing)
    get_property(directory DIRECTORY "${directory}" PROPERTY PARENT_DIRECTORY)
  endwhile()
endfunction()

function(_metamorph_finish)
  get_property(tested GLOBAL PROPERTY METAMORPH_TESTED_TARGETS)
  _metamorph_describe_targets("${CMAKE_BINARY_DIR}/CMakeFiles/metamorph_targets.txt" "${tested}")
  _metamorph_provide_runtime()
  foreach(target IN LISTS tested)
    _metamorph_connect_steps(${target})
  endforeach()
endfunction()

# Where the assemble step writes.
function(_metamorph_folder result target)
  get_property(folder TARGET ${target}_metamorphic PROPERTY BINARY_DIR)
  string(APPEND folder "/CMakeFiles/${target}_metamorphic.mt")
  get_property(is_multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(is_multi_config)
    string(APPEND folder "/$<CONFIG>")
  endif()
  set(${result} "${folder}" PARENT_SCOPE)
endfunction()

function(_metamorph_connect_steps target)
  set(program ${target}_metamorphic)
  set(scan ${program}_scan)
  get_property(prefix GLOBAL PROPERTY METAMORPH_PREFIX)
  set(tool "${prefix}/bin/metamorph")
  _metamorph_folder(folder ${target})

  # What the user added to the program.
  _metamorph_sources(own_sources ${program} SOURCES)
  get_property(own_options TARGET ${program} PROPERTY COMPILE_OPTIONS)
  get_property(own_definitions TARGET ${program} PROPERTY COMPILE_DEFINITIONS)

  # Two sources of ours are in every program. The first stands for headers that no source includes.
  get_property(stubs TARGET ${program} PROPERTY BINARY_DIR)
  string(APPEND stubs "/CMakeFiles/${program}.mt")
  file(CONFIGURE OUTPUT "${stubs}/headers.cpp" CONTENT "// See headers/headers.cpp.\n")
  file(CONFIGURE OUTPUT "${stubs}/constants.cpp" CONTENT "#include <cross_file_constants.inc>\n")
  set_property(SOURCE "${stubs}/constants.cpp" TARGET_DIRECTORY ${program}
               PROPERTY INCLUDE_DIRECTORIES "${folder}")
  set_property(SOURCE "${stubs}/constants.cpp" TARGET_DIRECTORY ${program}
               PROPERTY SKIP_PRECOMPILE_HEADERS ON)

  # The runtime goes before the target's libraries, so that no `main` of theirs takes over.
  set_property(TARGET ${program} APPEND PROPERTY LINK_LIBRARIES Metamorph::runtime)
  _metamorph_mirror(${target} ${program})
  set_property(TARGET ${program} APPEND PROPERTY SOURCES "${stubs}/headers.cpp")
  _metamorph_mirror(${program} ${scan})
  set_property(TARGET ${program} APPEND PROPERTY SOURCES "${stubs}/constants.cpp")
  # As from a static library, what no relation reaches need not link.
  set_property(TARGET ${program} APPEND PROPERTY LINK_OPTIONS "@${folder}/link.rsp" -Wl,--gc-sections)
  set_property(TARGET ${program} APPEND PROPERTY LINK_DEPENDS "${folder}/link.rsp")

  foreach(language C CXX)
    get_property(launcher TARGET ${target} PROPERTY ${language}_COMPILER_LAUNCHER)
    if(NOT launcher)
      get_property(launcher TARGET ${program} PROPERTY ${language}_COMPILER_LAUNCHER)
    endif()
    list(TRANSFORM launcher PREPEND --launcher=)
    set_property(TARGET ${scan} PROPERTY ${language}_COMPILER_LAUNCHER
                 "${tool}" cmake-scan --language=${language} --)
    set_property(TARGET ${program} PROPERTY ${language}_COMPILER_LAUNCHER
                 "${tool}" cmake-compile --language=${language} "--plan=${folder}/plan.json"
                 ${launcher} --)
  endforeach()

  list(TRANSFORM own_sources PREPEND "own_source " OUTPUT_VARIABLE settings)
  list(APPEND settings "header_source ${stubs}/headers.cpp")
  # The target's objects lack any flags that the user gave to the program alone.
  get_property(type TARGET ${target} PROPERTY TYPE)
  if(NOT type STREQUAL "INTERFACE_LIBRARY" AND NOT own_options AND NOT own_definitions)
    string(REGEX MATCH "/\\$<CONFIG>$" configuration "${folder}")
    list(APPEND settings "object_folder /${target}.dir${configuration}"
                         "object $<JOIN:$<TARGET_OBJECTS:${target}>,\nobject >")
  endif()
  _metamorph_add_assemble_step(${target} "${tool}" "${settings}")
endfunction()

function(_metamorph_add_assemble_step target tool settings)
  set(program ${target}_metamorphic)
  _metamorph_folder(folder ${target})
  set(targets_file "${CMAKE_BINARY_DIR}/CMakeFiles/metamorph_targets.txt")
  list(APPEND settings "target ${target}" "targets ${targets_file}" "folder ${folder}"
       "source_root ${CMAKE_SOURCE_DIR}" "build_root ${CMAKE_BINARY_DIR}"
       "scan $<JOIN:$<TARGET_OBJECTS:${program}_scan>,\nscan >")

  get_property(tested GLOBAL PROPERTY METAMORPH_TESTED_TARGETS)
  _metamorph_dependencies(dependencies ${target})
  set(earlier_steps "")
  set(earlier_lists "")
  foreach(dependency IN LISTS dependencies)
    list(APPEND settings "dependency ${dependency}")
    if(dependency IN_LIST tested)
      # Static libraries may depend on each other. Then the one that was named first goes first.
      _metamorph_dependencies(theirs ${dependency})
      list(FIND tested ${dependency} their_place)
      list(FIND tested ${target} our_place)
      if(NOT target IN_LIST theirs OR their_place LESS our_place)
        _metamorph_folder(their_folder ${dependency})
        list(APPEND settings "already_tested ${their_folder}/tested.json")
        list(APPEND earlier_lists "${their_folder}/tested.json")
        list(APPEND earlier_steps ${dependency}_metamorphic_assemble)
      endif()
    endif()
  endforeach()
  list(JOIN settings "\n" settings)
  file(GENERATE OUTPUT "${folder}/settings.txt" CONTENT "${settings}\n")

  set(byproducts headers.json plan.json tested.json cross_file_constants.inc link.rsp)
  list(TRANSFORM byproducts PREPEND "${folder}/")
  add_custom_command(OUTPUT "${folder}/assembled" BYPRODUCTS ${byproducts}
    COMMAND "${tool}" cmake-assemble "${folder}/settings.txt"
    # For Make, CMake adds each depfile to this record, where a deleted header would stay for ever.
    COMMAND "${CMAKE_COMMAND}" -E rm -f CMakeFiles/${program}_assemble.dir/compiler_depend.internal
    DEPENDS "${folder}/settings.txt" "${targets_file}" "$<TARGET_OBJECTS:${program}_scan>"
            ${earlier_lists}
    DEPFILE "${folder}/assembled.d"
    COMMENT "Assembling the metamorphic tests of ${target}" VERBATIM)
  add_custom_target(${program}_assemble DEPENDS "${folder}/assembled")

  # The target's build makes any generated sources and headers, and the objects that are reused.
  add_dependencies(${program}_scan ${target} Metamorph::metamorph)
  add_dependencies(${program}_assemble ${target} ${program}_scan ${earlier_steps})
  add_dependencies(${program} ${program}_assemble)
endfunction()
