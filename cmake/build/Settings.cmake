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

if(METAMORPH_WARNINGS_AS_ERRORS)
  add_compile_options(-Wall -Wextra -Werror)
elseif(PROJECT_IS_TOP_LEVEL)
  add_compile_options(-Wall -Wextra)
else()
  add_compile_options(-w -fexceptions -frtti)
endif()
