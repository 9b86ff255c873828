# Somebody else's project, which finds an installed amble.
cmake_minimum_required(VERSION 3.20)
project(consumer LANGUAGES C)

find_package(amble 0.1 REQUIRED)
add_executable(minimal ../../../examples/minimal.c)
target_link_libraries(minimal PRIVATE amble::amble)
