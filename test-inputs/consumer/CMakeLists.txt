# A user's project with one target of each kind. lit-tests/integration builds it in many ways.
cmake_minimum_required(VERSION 3.25)
project(consumer C CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Werror)

if(METAMORPH_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(Metamorph GIT_REPOSITORY "${METAMORPH_GIT_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(Metamorph)
else()
  find_package(Metamorph REQUIRED)
endif()

# Header-only.
add_library(bits INTERFACE)
target_include_directories(bits INTERFACE bits/include)
target_link_libraries(bits INTERFACE Metamorph::annotations)
metamorph_add_tests(bits)

# Static, with a precompiled header, a generated source and a definition that needs quoting.
add_custom_command(OUTPUT month_lengths.cpp
  COMMAND "${CMAKE_COMMAND}" -E copy "${CMAKE_CURRENT_SOURCE_DIR}/calendar/src/month_lengths.cpp.in"
          month_lengths.cpp
  DEPENDS calendar/src/month_lengths.cpp.in VERBATIM)
add_library(calendar STATIC calendar/src/days.cpp calendar/src/names.cpp month_lengths.cpp)
target_include_directories(calendar PUBLIC calendar/include)
target_compile_definitions(calendar PRIVATE "CALENDAR_NAME=\"proleptic Gregorian\"")
target_precompile_headers(calendar PRIVATE <cstdlib>)
target_link_libraries(calendar PUBLIC bits)
metamorph_add_tests(calendar)

# Shared, with hidden symbols, and without exceptions or RTTI.
add_library(words SHARED words/words.cpp)
target_compile_options(words PRIVATE -fno-exceptions -fno-rtti)
target_link_libraries(words PRIVATE Metamorph::annotations)
metamorph_add_tests(words)

# Objects, in C.
add_library(parity OBJECT parity/parity.c)
target_link_libraries(parity PRIVATE Metamorph::annotations)
metamorph_add_tests(parity)

# An executable.
add_executable(planner planner/main.cpp)
target_link_libraries(planner PRIVATE calendar)
metamorph_add_tests(planner)
