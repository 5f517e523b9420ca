# Gives one target the sources, flags and libraries of another.

# Takes from a new target what it got from its directory, and what would get in the tool's way.
function(_metamorph_clear target)
  foreach(property COMPILE_OPTIONS INCLUDE_DIRECTORIES LINK_LIBRARIES RULE_LAUNCH_COMPILE)
    set_property(TARGET ${target} PROPERTY ${property} "")
  endforeach()
  foreach(language C CXX)
    foreach(checker CLANG_TIDY CPPCHECK CPPLINT INCLUDE_WHAT_YOU_USE)
      set_property(TARGET ${target} PROPERTY ${language}_${checker})
    endforeach()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
endfunction()

function(_metamorph_mirror from to)
  get_property(type TARGET ${from} PROPERTY TYPE)
  if(type STREQUAL "INTERFACE_LIBRARY")
    set_property(TARGET ${to} APPEND PROPERTY LINK_LIBRARIES ${from})
    return()
  endif()
  _metamorph_mirror_sources(${from} ${to})
  _metamorph_mirror_flags(${from} ${to})
  _metamorph_mirror_libraries(${from} ${to})

  get_property(from_directory TARGET ${from} PROPERTY SOURCE_DIR)
  get_property(to_directory TARGET ${to} PROPERTY SOURCE_DIR)
  if(NOT from_directory STREQUAL to_directory)
    _metamorph_mirror_directory(${from} ${to})
  endif()
endfunction()

function(_metamorph_mirror_sources from to)
  _metamorph_sources(sources ${from} SOURCES)
  set_property(TARGET ${to} APPEND PROPERTY SOURCES "${sources}")
endfunction()

function(_metamorph_mirror_flags from to)
  # As generator expressions these include what the target's dependencies bring.
  foreach(property COMPILE_DEFINITIONS COMPILE_FEATURES COMPILE_OPTIONS INCLUDE_DIRECTORIES
                   LINK_DIRECTORIES LINK_OPTIONS)
    set_property(TARGET ${to} APPEND PROPERTY ${property} "$<TARGET_PROPERTY:${from},${property}>")
  endforeach()

  get_property(precompiler TARGET ${from} PROPERTY PRECOMPILE_HEADERS_REUSE_FROM)
  if(NOT precompiler)
    set(precompiler ${from})
  endif()
  set_property(TARGET ${to} APPEND PROPERTY PRECOMPILE_HEADERS
               "$<TARGET_PROPERTY:${precompiler},PRECOMPILE_HEADERS>")

  foreach(property COMPILE_FLAGS LINK_FLAGS DISABLE_PRECOMPILE_HEADERS INTERPROCEDURAL_OPTIMIZATION
                   POSITION_INDEPENDENT_CODE VISIBILITY_INLINES_HIDDEN
                   C_EXTENSIONS C_STANDARD C_STANDARD_REQUIRED C_VISIBILITY_PRESET
                   CXX_EXTENSIONS CXX_STANDARD CXX_STANDARD_REQUIRED CXX_VISIBILITY_PRESET)
    get_property(is_set TARGET ${from} PROPERTY ${property} SET)
    if(is_set)
      get_property(value TARGET ${from} PROPERTY ${property})
      set_property(TARGET ${to} PROPERTY ${property} "${value}")
    endif()
  endforeach()

  get_property(type TARGET ${from} PROPERTY TYPE)
  get_property(has_exports TARGET ${from} PROPERTY ENABLE_EXPORTS)
  if(type MATCHES "^(SHARED|MODULE)_LIBRARY$" OR has_exports)
    get_property(symbol TARGET ${from} PROPERTY DEFINE_SYMBOL)
    if(NOT symbol)
      string(MAKE_C_IDENTIFIER ${from}_EXPORTS symbol)
    endif()
    set_property(TARGET ${to} APPEND PROPERTY COMPILE_DEFINITIONS ${symbol})
  endif()
endfunction()

function(_metamorph_mirror_libraries from to)
  get_property(libraries TARGET ${from} PROPERTY LINK_LIBRARIES)
  get_property(type TARGET ${from} PROPERTY TYPE)
  if(type STREQUAL "STATIC_LIBRARY")
    # The archive adds no code, as all of it is linked already. It does add what its users must
    # link, also imported libraries that only its own directory can name.
    get_property(from_directory TARGET ${from} PROPERTY SOURCE_DIR)
    get_property(to_directory TARGET ${to} PROPERTY SOURCE_DIR)
    foreach(library IN LISTS libraries)
      if(library MATCHES "^[^:$]+::[^>]+$" AND NOT TARGET "${library}"
         AND NOT from_directory STREQUAL to_directory)
        list(REMOVE_ITEM libraries "${library}")
      endif()
    endforeach()
    list(APPEND libraries "$<LINK_ONLY:${from}>")
  endif()
  set_property(TARGET ${to} APPEND PROPERTY LINK_LIBRARIES "${libraries}")
endfunction()

# Source properties and CMAKE_<LANG>_FLAGS belong to a directory, not to a target.
function(_metamorph_mirror_directory from to)
  _metamorph_sources(sources ${from} SOURCES)
  _metamorph_paths(sources "${sources}")
  foreach(source IN LISTS sources)
    foreach(property COMPILE_DEFINITIONS COMPILE_FLAGS COMPILE_OPTIONS GENERATED HEADER_FILE_ONLY
                     INCLUDE_DIRECTORIES LANGUAGE SKIP_PRECOMPILE_HEADERS)
      get_property(value SOURCE "${source}" TARGET_DIRECTORY ${from} PROPERTY ${property})
      if(value)
        set_property(SOURCE "${source}" TARGET_DIRECTORY ${to} PROPERTY ${property} "${value}")
      endif()
    endforeach()
  endforeach()

  get_property(from_directory TARGET ${from} PROPERTY BINARY_DIR)
  get_property(to_directory TARGET ${to} PROPERTY BINARY_DIR)
  foreach(language C CXX)
    foreach(configuration "" ${CMAKE_BUILD_TYPE} ${CMAKE_CONFIGURATION_TYPES})
      set(variable CMAKE_${language}_FLAGS)
      set(condition "$<COMPILE_LANGUAGE:${language}>")
      if(configuration)
        string(TOUPPER "${variable}_${configuration}" variable)
        set(condition "$<AND:${condition},$<CONFIG:${configuration}>>")
      endif()
      get_directory_property(theirs DIRECTORY "${from_directory}" DEFINITION ${variable})
      get_directory_property(ours DIRECTORY "${to_directory}" DEFINITION ${variable})
      if(NOT theirs STREQUAL ours)
        set_property(TARGET ${to} APPEND PROPERTY COMPILE_OPTIONS "$<${condition}:SHELL:${theirs}>")
      endif()
    endforeach()
  endforeach()
endfunction()
