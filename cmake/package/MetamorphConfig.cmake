# Provides Metamorph::annotations, Metamorph::metamorph, Metamorph::plugin and metamorph_add_tests.
# The same files serve an installation, a build tree and a project that fetches Metamorph.

if(CMAKE_VERSION VERSION_LESS 3.25)
  set(Metamorph_FOUND FALSE)
  set(Metamorph_NOT_FOUND_MESSAGE "Metamorph needs CMake 3.25 or later.")
  return()
endif()

# The tests of C code are C++.
if(NOT CMAKE_CXX_COMPILER_LOADED)
  enable_language(CXX)
endif()

if(TARGET Metamorph::annotations)
  return()
endif()

cmake_policy(PUSH)
cmake_policy(VERSION 3.25)

block()
  # Debian reaches /usr/lib through the link /lib as well.
  file(REAL_PATH "${CMAKE_CURRENT_LIST_DIR}" here)
  cmake_path(SET prefix NORMALIZE "${here}/../../..")
  string(REGEX REPLACE "/$" "" prefix "${prefix}")
  set_property(GLOBAL PROPERTY METAMORPH_PREFIX "${prefix}")

  add_library(Metamorph::annotations INTERFACE IMPORTED GLOBAL)
  set_property(TARGET Metamorph::annotations
               PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${prefix}/include")
  add_executable(Metamorph::metamorph IMPORTED GLOBAL)
  set_property(TARGET Metamorph::metamorph PROPERTY IMPORTED_LOCATION "${prefix}/bin/metamorph")
  add_library(Metamorph::plugin MODULE IMPORTED GLOBAL)
  set_property(TARGET Metamorph::plugin
               PROPERTY IMPORTED_LOCATION "${prefix}/lib/libmetamorph_plugin.so")
endblock()

include("${CMAKE_CURRENT_LIST_DIR}/AddTests.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Capture.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Fuzz.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Mirror.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Runtime.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Targets.cmake")

cmake_policy(POP)
