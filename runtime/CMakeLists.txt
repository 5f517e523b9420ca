# Also included into users' projects that have their own GoogleTest or fmt.
file(GLOB_RECURSE runtime_sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/src/*.cpp")
add_library(metamorph_runtime STATIC ${runtime_sources})
target_include_directories(metamorph_runtime
  PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_LIST_DIR}/include>"
  PRIVATE "${CMAKE_CURRENT_LIST_DIR}/src")
target_link_libraries(metamorph_runtime
  PUBLIC GTest::gtest Threads::Threads
  PRIVATE fmt::fmt-header-only nlohmann_json::nlohmann_json)
target_compile_features(metamorph_runtime PUBLIC cxx_std_17)
# The search runs at full speed in a user's Debug build too. Hidden symbols keep its state one
# load away, although the code is position-independent.
target_compile_options(metamorph_runtime PRIVATE -O2 -fexceptions  -fvisibility=hidden)

if(METAMORPH_BUILD_TESTS AND EXISTS "${CMAKE_CURRENT_LIST_DIR}/tests/CMakeLists.txt")
  add_subdirectory(tests)
endif()
