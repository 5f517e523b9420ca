# The build tree is laid out like an installation (bin, include, lib), so the tool and the CMake
# package find their parts by the same relative paths in both.

# Links each file under `source` into `destination` of the build tree.
function(metamorph_mirror source destination)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${source}" "${source}/*")
  foreach(file IN LISTS files)
    set(link "${PROJECT_BINARY_DIR}/${destination}/${file}")
    cmake_path(GET link PARENT_PATH folder)
    file(MAKE_DIRECTORY "${folder}")
    file(CREATE_LINK "${source}/${file}" "${link}" SYMBOLIC)
  endforeach()
endfunction()

# The generator expression keeps multi-config generators from adding a folder.
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/lib>")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/lib>")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>")

foreach(folder include share)
  file(REMOVE_RECURSE "${PROJECT_BINARY_DIR}/${folder}")
endforeach()
metamorph_mirror("${PROJECT_SOURCE_DIR}/annotations/include" include)
metamorph_mirror("${PROJECT_SOURCE_DIR}/runtime/include" include)
metamorph_mirror("${PROJECT_SOURCE_DIR}/runtime/src" share/metamorph/runtime/src)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/runtime/CMakeLists.txt"
     "${PROJECT_BINARY_DIR}/share/metamorph/runtime/CMakeLists.txt" SYMBOLIC)
metamorph_mirror("${PROJECT_SOURCE_DIR}/cmake/package" lib/cmake/Metamorph)

# A fetched Metamorph has no archive: the project compiles the runtime with its own GoogleTest.
if(PROJECT_IS_TOP_LEVEL)
  set(archive_gtest_version "${GTest_VERSION}")
endif()
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/lib/cmake/Metamorph/BuiltWith.cmake"
     CONTENT "set(archive_gtest_version \"@archive_gtest_version@\")\n")

include(CMakePackageConfigHelpers)
write_basic_package_version_file(lib/cmake/Metamorph/MetamorphConfigVersion.cmake
                                 COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
foreach(package metamorph metamorph-annotations)
  configure_file(cmake/build/${package}.pc.in lib/pkgconfig/${package}.pc @ONLY)
endforeach()
