# Each folder is globbed, so a new file needs no edit here.

if(NOT PROJECT_IS_TOP_LEVEL)
  # The tool shares inline code with the prebuilt LLVM, so an enclosing project's sanitizers,
  # standard library and debug containers must not reach it.
  set_directory_properties(PROPERTIES COMPILE_DEFINITIONS "" LINK_OPTIONS "")
  foreach(flags CXX_FLAGS EXE_LINKER_FLAGS MODULE_LINKER_FLAGS)
    set(CMAKE_${flags} "")
    foreach(configuration IN LISTS CMAKE_BUILD_TYPE CMAKE_CONFIGURATION_TYPES)
      string(TOUPPER "${configuration}" configuration)
      set(CMAKE_${flags}_${configuration} "")
    endforeach()
  endforeach()
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
endif()
# The tool's time is spent inside Clang's libraries; a higher level only makes its build longer.
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG")
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

function(metamorph_glob result)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Makes report/page.css the string `assets::page_css`, in the header "report/page.css.h".
function(metamorph_embed asset)
  file(READ "${asset}" bytes HEX)
  string(LENGTH "${bytes}" digits)
  math(EXPR size "${digits} / 2")
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  cmake_path(GET asset FILENAME name)
  string(MAKE_C_IDENTIFIER "${name}" name)
  configure_file("${PROJECT_SOURCE_DIR}/cmake/build/asset.h.in" "generated/${asset}.h" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${asset}")
endfunction()

file(GLOB_RECURSE assets CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
     report/*.css report/*.js report/*.html report/*.svg)
foreach(asset IN LISTS assets)
  metamorph_embed("${asset}")
endforeach()
configure_file("${PROJECT_SOURCE_DIR}/cmake/build/config.h.in" generated/config.h @ONLY)

add_library(metamorph_tool_settings INTERFACE)
target_include_directories(metamorph_tool_settings INTERFACE .)
target_include_directories(metamorph_tool_settings SYSTEM
                           INTERFACE "${llvm_includedir}" "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_link_libraries(metamorph_tool_settings INTERFACE fmt::fmt-header-only)
if(NOT llvm_has-rtti)
  target_compile_options(metamorph_tool_settings INTERFACE -fno-rtti)
endif()

set(common_headers <clang/AST/ASTContext.h> <clang/AST/DeclTemplate.h> <clang/AST/ExprCXX.h>
                   <clang/Basic/SourceManager.h> <llvm/ADT/StringExtras.h>
                   <llvm/Support/FileSystem.h> <llvm/Support/JSON.h> <llvm/Support/Path.h>)

metamorph_glob(core_sources model reader emitter)
add_library(metamorph_core OBJECT ${core_sources})
target_link_libraries(metamorph_core PUBLIC metamorph_tool_settings)
_metamorph_precompile(metamorph_core ${common_headers} <clang/Lex/Preprocessor.h> <clang/Sema/Sema.h>)

# The plugin takes Clang and LLVM from the compiler that loads it: a second copy would abort. Its
# body does not even load into another Clang, so a small library checks the version and then loads it.
metamorph_glob(plugin_sources plugin)
list(FILTER plugin_sources EXCLUDE REGEX "/version_check\\.cpp$")
add_library(metamorph_plugin_body MODULE ${plugin_sources})
target_link_libraries(metamorph_plugin_body PRIVATE metamorph_core)

add_library(metamorph_plugin MODULE plugin/version_check.cpp)
target_link_libraries(metamorph_plugin PRIVATE metamorph_tool_settings ${CMAKE_DL_LIBS})
target_compile_definitions(metamorph_plugin
  PRIVATE "METAMORPH_PLUGIN_BODY=\"$<TARGET_FILE_NAME:metamorph_plugin_body>\"")
add_dependencies(metamorph_plugin metamorph_plugin_body)

metamorph_glob(driver_sources driver instrument suggest report)
add_executable(metamorph ${driver_sources})
target_link_libraries(metamorph PRIVATE metamorph_core "${llvm_library_clang-cpp}"
                                        "${llvm_library_LLVM}" Threads::Threads)
set_target_properties(metamorph PROPERTIES INSTALL_RPATH "${llvm_libdir}")
_metamorph_precompile(metamorph ${common_headers} <llvm/Support/CommandLine.h>)
# They read what the runtime's probes write.
metamorph_glob(suggest_sources suggest)
set_source_files_properties(${suggest_sources} PROPERTIES INCLUDE_DIRECTORIES
                            "${PROJECT_SOURCE_DIR}/runtime/include")
