cmake_minimum_required(VERSION 3.25)
project(Metamorph VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Metamorphic testing for C and C++, from annotations")

option(METAMORPH_BUILD_TESTS "Build Metamorph's own tests" ${PROJECT_IS_TOP_LEVEL})
option(METAMORPH_WARNINGS_AS_ERRORS "Fail on a warning in Metamorph's code" ${PROJECT_IS_TOP_LEVEL})

include(cmake/build/Settings.cmake)
include(cmake/build/Dependencies.cmake)
include(cmake/build/Layout.cmake)

if(METAMORPH_BUILD_TESTS)
  enable_testing()
endif()

add_subdirectory(annotations)
if(EXISTS "${PROJECT_SOURCE_DIR}/runtime/CMakeLists.txt")
  add_subdirectory(runtime)
endif()
add_subdirectory(tool)

if(METAMORPH_BUILD_TESTS)
  add_subdirectory(lit-tests)
endif()

add_custom_target(metamorph_product)
foreach(part metamorph metamorph_plugin metamorph_runtime metamorph_fuzz)
  if(TARGET ${part})
    add_dependencies(metamorph_product ${part})
  endif()
endforeach()
