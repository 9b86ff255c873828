cmake_minimum_required(VERSION 3.20)
project(amble VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Makes any articulated body walk over any terrain")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES AND CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Options.cmake)
include(cmake/Targets.cmake)

add_subdirectory(src)
add_subdirectory(apps/cli)
add_subdirectory(apps/blender)
add_subdirectory(examples)
add_subdirectory(bench)
if(AMBLE_LAB)
  add_subdirectory(apps/lab)
endif()
if(AMBLE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

include(cmake/Install.cmake)
