cmake_minimum_required(VERSION 3.25)
project(Metamorph VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Metamorphic testing for C and C++, from annotations")

option(METAMORPH_BUILD_TESTS "Build Metamorph's own tests" ON)

include(cmake/build/Settings.cmake)
include(cmake/build/Dependencies.cmake)
include(cmake/build/Layout.cmake)

add_subdirectory(tool)

if(NOT PROJECT_IS_TOP_LEVEL)
  include("${PROJECT_BINARY_DIR}/lib/cmake/Metamorph/MetamorphConfig.cmake")
  add_dependencies(Metamorph::metamorph metamorph)
  add_dependencies(Metamorph::plugin metamorph_plugin)
  set_property(TARGET metamorph_plugin metamorph_plugin_body PROPERTY EXCLUDE_FROM_ALL ON)
  return()
endif()

if(METAMORPH_BUILD_TESTS)
  enable_testing()
  add_subdirectory(lit-tests)
endif()
add_subdirectory(runtime)
_metamorph_precompile(metamorph_runtime)

# Everything that users get, without the tests.
set(metamorph_parts metamorph metamorph_plugin metamorph_plugin_body metamorph_runtime)
add_custom_target(metamorph_product)
add_dependencies(metamorph_product ${metamorph_parts})
include(cmake/build/Install.cmake)
