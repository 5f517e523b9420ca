# The CAPTURE part of metamorph_add_tests. None of its steps changes the user's own targets:
#   plan     One command lists the functions that <target>_metamorphic tests.
#   compile  Copies of the target and of each program have the tool as their compiler launcher. It
#            compiles each source with a probe in each of those functions.
#   link     Each program's copy takes the probed objects in place of the target's own.
#   run      One command runs the copies, and writes a corpus that the test program always reads.

# Targets are made where the user's call stands if possible, since imported libraries may be known
# only there.
function(_metamorph_add_capture target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "CORPUS;WORKING_DIRECTORY" "PROGRAMS;OPTIONS")
  set(probed ${target}_metamorphic_probed)
  add_library(${probed} OBJECT EXCLUDE_FROM_ALL)
  _metamorph_clear(${probed})
  foreach(program IN LISTS arg_PROGRAMS)
    if(TARGET ${program})
      _metamorph_program_copy(copy ${target} ${program})
    endif()
  endforeach()
  foreach(folder CORPUS WORKING_DIRECTORY)
    if(arg_${folder})
      cmake_path(ABSOLUTE_PATH arg_${folder} NORMALIZE)
    endif()
  endforeach()
  foreach(argument PROGRAMS OPTIONS CORPUS WORKING_DIRECTORY)
    set_property(TARGET ${probed} PROPERTY METAMORPH_${argument} "${arg_${argument}}")
  endforeach()

  # Runs after _metamorph_finish, which completes the test program.
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]]
                                           CALL _metamorph_finish_capture ${target})")
endfunction()

function(_metamorph_program_copy result target name)
  if(TARGET ${name})
    _metamorph_unalias(program ${name})
    get_property(type TARGET ${program} PROPERTY TYPE)
    get_property(is_imported TARGET ${program} PROPERTY IMPORTED)
  endif()
  if(NOT TARGET ${name} OR is_imported OR NOT type STREQUAL "EXECUTABLE")
    message(FATAL_ERROR "metamorph_add_tests: CAPTURE takes executables of this project, and "
                        "'${name}' is none.")
  endif()
  set(copy ${program}_for_${target}_metamorphic_capture)
  if(NOT TARGET ${copy})
    add_executable(${copy} EXCLUDE_FROM_ALL)
    _metamorph_clear(${copy})
  endif()
  set(${result} ${copy} PARENT_SCOPE)
endfunction()

# Gives `copy` the sources of `original`, to be compiled with probes.
function(_metamorph_probe original copy tool plan)
  _metamorph_mirror(${original} ${copy})
  foreach(language C CXX)
    get_property(launcher TARGET ${original} PROPERTY ${language}_COMPILER_LAUNCHER)
    list(TRANSFORM launcher PREPEND --launcher=)
    set_property(TARGET ${copy} PROPERTY ${language}_COMPILER_LAUNCHER
                 "${tool}" cmake-probe --language=${language} "--plan=${plan}" ${launcher} --)
  endforeach()
  # The original's build makes any generated sources, and whatever the program needs to run.
  add_dependencies(${copy} ${original})
endfunction()

# Adds the target's probed code to a program's copy.
function(_metamorph_link_probed target copy)
  set(probed ${target}_metamorphic_probed)
  get_property(objects TARGET ${target} PROPERTY SOURCES)
  list(FILTER objects INCLUDE REGEX "^\\$<TARGET_OBJECTS:")
  set_property(TARGET ${copy} APPEND PROPERTY SOURCES "$<TARGET_OBJECTS:${probed}>" ${objects})
  get_property(type TARGET ${target} PROPERTY TYPE)
  if(NOT type MATCHES "^(INTERFACE_LIBRARY|EXECUTABLE)$")
    _metamorph_mirror_libraries(${target} ${copy})
  endif()
  # As from a static library, what the program does not use need not link, and its own mocks win.
  _metamorph_folder(folder ${target})
  set_property(TARGET ${copy} APPEND PROPERTY LINK_OPTIONS
               "@${folder}/link.rsp" -Wl,--gc-sections -Wl,--allow-multiple-definition)
endfunction()

# The settings that keep the target's own code out of the copies.
function(_metamorph_replaced_code result target programs)
  get_property(type TARGET ${target} PROPERTY TYPE)
  set(settings "")
  if(type STREQUAL "OBJECT_LIBRARY")
    set(settings "replaced $<JOIN:$<TARGET_OBJECTS:${target}>,\nreplaced >")
  elseif(type STREQUAL "SHARED_LIBRARY")
    set(settings "replaced $<TARGET_FILE:${target}>")
    foreach(program IN LISTS programs)
      _metamorph_dependencies(libraries ${program})
      foreach(library IN LISTS libraries)
        get_property(library_type TARGET ${library} PROPERTY TYPE)
        _metamorph_dependencies(theirs ${library})
        if(library_type STREQUAL "SHARED_LIBRARY" AND target IN_LIST theirs)
          list(APPEND settings "hidden_library $<TARGET_SONAME_FILE_NAME:${target}>")
        endif()
      endforeach()
    endforeach()
  endif()
  set(${result} "${settings}" PARENT_SCOPE)
endfunction()

# Makes the test program read the corpus, however it is started.
function(_metamorph_build_in_corpus tests source corpus)
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT
       "extern \"C\" const char* metamorph_captured_corpus() { return R\"path(@corpus@)path\"; }\n")
  set_property(SOURCE "${source}" TARGET_DIRECTORY ${tests} PROPERTY SKIP_PRECOMPILE_HEADERS ON)
  set_property(TARGET ${tests} APPEND PROPERTY SOURCES "${source}")
endfunction()

function(_metamorph_finish_capture target)
  set(tests ${target}_metamorphic)
  set(probed ${tests}_probed)
  foreach(argument PROGRAMS OPTIONS CORPUS WORKING_DIRECTORY)
    get_property(arg_${argument} TARGET ${probed} PROPERTY METAMORPH_${argument})
  endforeach()
  get_property(prefix GLOBAL PROPERTY METAMORPH_PREFIX)
  set(tool "${prefix}/bin/metamorph")
  get_property(binary_folder TARGET ${tests} PROPERTY BINARY_DIR)
  set(stubs "${binary_folder}/CMakeFiles/${tests}.mt")
  _metamorph_folder(folder ${target})
  set(plan "${folder}/capture.json")
  set(settings_file "${folder}/capture.txt")

  # A folder of the user's is only added to. Ours holds the calls of the programs as they are now.
  set(corpus "${arg_CORPUS}")
  set(forget "")
  if(NOT corpus)
    set(corpus "${binary_folder}/${tests}_captured")
    set(forget COMMAND "${CMAKE_COMMAND}" -E rm -rf "${corpus}")
  endif()
  _metamorph_build_in_corpus(${tests} "${stubs}/captured.cpp" "${corpus}")

  add_custom_command(OUTPUT "${folder}/capture_planned" BYPRODUCTS "${plan}"
    COMMAND "${tool}" cmake-capture plan "${settings_file}"
    COMMAND "${CMAKE_COMMAND}" -E touch "${folder}/capture_planned"
    DEPENDS "${folder}/assembled" "${settings_file}"
    COMMENT "Choosing the functions of ${target} to capture" VERBATIM)
  add_custom_target(${tests}_wanted DEPENDS "${folder}/capture_planned")
  add_dependencies(${tests}_wanted ${tests}_assemble)

  # An executable's code is captured through those of its sources that a program has too.
  get_property(type TARGET ${target} PROPERTY TYPE)
  _metamorph_probe(${target} ${probed} "${tool}" "${plan}")
  if(type STREQUAL "EXECUTABLE")
    set_property(TARGET ${probed} PROPERTY SOURCES "")
  endif()
  set_property(TARGET ${probed} APPEND PROPERTY SOURCES "${stubs}/headers.cpp")
  add_dependencies(${probed} ${tests}_wanted)

  set(runtime "${prefix}/lib/libmetamorph_runtime.a")
  if(TARGET metamorph_runtime)
    set(runtime "$<TARGET_FILE:metamorph_runtime>")
    add_dependencies(${probed} metamorph_runtime)
  endif()
  set(settings "tests_folder ${folder}" "plan ${plan}" "header_stub ${stubs}/headers.cpp"
               "runtime ${runtime}" "corpus ${corpus}")
  set(programs "")
  set(copies "")
  list(REMOVE_DUPLICATES arg_PROGRAMS)
  foreach(name IN LISTS arg_PROGRAMS)
    _metamorph_program_copy(copy ${target} ${name})
    _metamorph_unalias(program ${name})
    list(APPEND programs ${program})
    list(APPEND copies ${copy})
    _metamorph_probe(${program} ${copy} "${tool}" "${plan}")
    _metamorph_link_probed(${target} ${copy})
    add_dependencies(${copy} ${probed})
    # Beside the program, which may look there for its data.
    set_target_properties(${copy} PROPERTIES LINKER_LANGUAGE CXX LINK_DEPENDS "${runtime}"
                          RUNTIME_OUTPUT_DIRECTORY "$<TARGET_FILE_DIR:${program}>")
    # A linker launcher takes no generator expression, so its settings come as a link option.
    set_property(TARGET ${copy} PROPERTY CXX_LINKER_LAUNCHER "${tool}" cmake-capture link --)
    set_property(TARGET ${copy} APPEND PROPERTY LINK_OPTIONS "--capture-settings=${settings_file}")
    get_property(directory TARGET ${program} PROPERTY BINARY_DIR)
    if(arg_WORKING_DIRECTORY)
      set(directory "${arg_WORKING_DIRECTORY}")
    endif()
    list(APPEND settings "program $<TARGET_FILE:${copy}>" "directory ${directory}")
  endforeach()
  _metamorph_replaced_code(replaced ${target} "${programs}")
  list(TRANSFORM arg_OPTIONS PREPEND "argument ")
  list(APPEND settings ${replaced} ${arg_OPTIONS})
  list(JOIN settings "\n" settings)
  file(GENERATE OUTPUT "${settings_file}" CONTENT "${settings}\n")

  add_custom_command(OUTPUT "${folder}/captured" ${forget}
    COMMAND "${tool}" cmake-capture run "${settings_file}"
    COMMAND "${CMAKE_COMMAND}" -E touch "${folder}/captured"
    DEPENDS ${copies} "${settings_file}"
    COMMENT "Capturing the calls of ${target}" VERBATIM)
  add_custom_target(${tests}_capture DEPENDS "${folder}/captured")
  add_dependencies(${tests} ${tests}_capture)
endfunction()
