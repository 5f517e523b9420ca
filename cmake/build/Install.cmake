# Installs the layout of the build tree, and packs it as a .deb.

install(TARGETS ${metamorph_parts} RUNTIME DESTINATION bin LIBRARY DESTINATION lib
                                   ARCHIVE DESTINATION lib)
install(DIRECTORY annotations/include/ runtime/include/ DESTINATION include)
install(DIRECTORY runtime/src DESTINATION share/metamorph/runtime)
install(FILES runtime/CMakeLists.txt DESTINATION share/metamorph/runtime)
install(DIRECTORY cmake/package/ DESTINATION lib/cmake/Metamorph)
install(FILES "${PROJECT_BINARY_DIR}/lib/cmake/Metamorph/BuiltWith.cmake"
              "${PROJECT_BINARY_DIR}/lib/cmake/Metamorph/MetamorphConfigVersion.cmake"
        DESTINATION lib/cmake/Metamorph)
install(DIRECTORY "${PROJECT_BINARY_DIR}/lib/pkgconfig" DESTINATION lib)
install(FILES LICENSE DESTINATION share/doc/metamorph RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME metamorph)
set(CPACK_PACKAGE_CONTACT "The Metamorph authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Turns relations that are stated on functions into GoogleTest programs.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps misses libLLVM. The tool also needs Clang's own headers, and builds test programs.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS libclang-cpp${llvm_major} libllvm${llvm_major}
       libclang-common-${llvm_major}-dev libgtest-dev "g++ | c++-compiler")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake (>= 3.25), libfmt-dev, nlohmann-json3-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang-${llvm_major}, libclang-rt-${llvm_major}-dev")
include(CPack)
