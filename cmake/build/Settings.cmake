# How Metamorph's own code is compiled. Nothing here reaches a project that fetches it.

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
else()
  # The enclosing project chose these for its own code.
  set_directory_properties(PROPERTIES INCLUDE_DIRECTORIES "")
  set(CMAKE_UNITY_BUILD OFF)
  set(CMAKE_CXX_CLANG_TIDY "")
endif()

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Another compiler's new warning must not stop a user's build.
set(is_checked_in_ci OFF)
if(PROJECT_IS_TOP_LEVEL AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang"
   AND CMAKE_CXX_COMPILER_VERSION MATCHES "^(19|22)\\.")
  set(is_checked_in_ci ON)
endif()
option(METAMORPH_WARNINGS_AS_ERRORS "Fail on a warning in Metamorph's code" ${is_checked_in_ci})

set(warnings -Wall -Wextra)
if(METAMORPH_WARNINGS_AS_ERRORS)
  list(APPEND warnings -Werror)
elseif(NOT PROJECT_IS_TOP_LEVEL)
  set(warnings -w)
endif()
set_directory_properties(PROPERTIES COMPILE_OPTIONS "${warnings}")
