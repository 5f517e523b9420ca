# Provides Metamorph::runtime. The installed archive fits the GoogleTest that it was built with; for
# a project with another, or with its own fmt, the runtime is compiled as part of that project.

macro(_metamorph_require target package debian_package)
  if(NOT TARGET ${target})
    find_package(${package} CONFIG QUIET)
  endif()
  if(NOT TARGET ${target})
    message(FATAL_ERROR "Metamorph needs ${package}. On Debian or Ubuntu:\n"
                        "  apt-get install ${debian_package}")
  endif()
endmacro()

# Whether the project itself builds the target.
function(_metamorph_is_built result target)
  set(${result} FALSE PARENT_SCOPE)
  if(TARGET ${target})
    get_property(is_imported TARGET ${target} PROPERTY IMPORTED)
    if(NOT is_imported)
      set(${result} TRUE PARENT_SCOPE)
    endif()
  endif()
endfunction()

function(_metamorph_archive_fits result prefix)
  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/BuiltWith.cmake")
  _metamorph_is_built(has_own_gtest GTest::gtest)
  _metamorph_is_built(has_own_fmt fmt::fmt-header-only)
  set(${result} FALSE PARENT_SCOPE)
  if(METAMORPH_RUNTIME_FROM_SOURCE OR has_own_gtest OR has_own_fmt OR NOT archive_gtest_version
     OR CMAKE_CXX_FLAGS MATCHES "-stdlib=libc\\+\\+|_GLIBCXX_(DEBUG|USE_CXX11_ABI)|-m32")
    return()
  endif()
  find_package(GTest CONFIG QUIET)
  if(GTest_VERSION VERSION_EQUAL archive_gtest_version)
    set(${result} TRUE PARENT_SCOPE)
  endif()
endfunction()

# Parsing headers is most of the time that our code takes to compile. A compiler cache would miss
# every time with a precompiled header, so where there is one it does the job instead.
function(_metamorph_precompile target)
  if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
    target_precompile_headers(${target} PRIVATE <algorithm> <cmath> <functional> <map> <memory>
                              <optional> <set> <string> <vector> <fmt/format.h> ${ARGN})
  endif()
endfunction()

function(_metamorph_compile_runtime prefix)
  _metamorph_require(fmt::fmt-header-only fmt libfmt-dev)
  _metamorph_require(nlohmann_json::nlohmann_json nlohmann_json nlohmann-json3-dev)
  set(METAMORPH_BUILD_TESTS OFF)
  include("${prefix}/share/metamorph/runtime/CMakeLists.txt")
  set_target_properties(metamorph_runtime PROPERTIES EXCLUDE_FROM_ALL ON UNITY_BUILD OFF
                        EXPORT_COMPILE_COMMANDS OFF CXX_CLANG_TIDY "")
  target_compile_options(metamorph_runtime PRIVATE -w)
  target_include_directories(metamorph_runtime PRIVATE "${prefix}/include")
  _metamorph_precompile(metamorph_runtime)
endfunction()

function(_metamorph_provide_runtime)
  get_property(prefix GLOBAL PROPERTY METAMORPH_PREFIX)
  find_package(Threads REQUIRED)
  _metamorph_require(GTest::gtest GTest libgtest-dev)
  _metamorph_archive_fits(fits "${prefix}")

  add_library(Metamorph::runtime INTERFACE IMPORTED GLOBAL)
  if(fits)
    target_link_libraries(Metamorph::runtime INTERFACE "${prefix}/lib/libmetamorph_runtime.a")
  else()
    _metamorph_compile_runtime("${prefix}")
    target_link_libraries(Metamorph::runtime INTERFACE $<LINK_ONLY:metamorph_runtime>)
  endif()
  target_link_libraries(Metamorph::runtime
                        INTERFACE Metamorph::annotations GTest::gtest Threads::Threads)
endfunction()
