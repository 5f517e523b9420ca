file(GLOB test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(runtime_tests ${test_sources})
target_include_directories(runtime_tests PRIVATE ../src)
# GoogleTest's main comes first, so that the runtime's is not linked.
target_link_libraries(runtime_tests PRIVATE GTest::gtest_main metamorph_runtime)
# The library under test is optimised. The tests themselves compile faster without.
target_compile_options(runtime_tests PRIVATE -O0)
add_test(NAME runtime COMMAND runtime_tests --gtest_brief=1)
