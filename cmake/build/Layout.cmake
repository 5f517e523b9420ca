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

file(REMOVE_RECURSE "${PROJECT_BINARY_DIR}/include")
metamorph_mirror("${PROJECT_SOURCE_DIR}/annotations/include" include)
metamorph_mirror("${PROJECT_SOURCE_DIR}/runtime/include" include)
