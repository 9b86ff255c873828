# Somebody else's project, in C alone, which finds an installed amble.
cmake_minimum_required(VERSION 3.16)
project(consumer LANGUAGES C)

set(WANTED core io render CACHE STRING "Components to ask for")
find_package(amble 0.1 REQUIRED COMPONENTS ${WANTED})

function(add_programs name source library)
  add_library(${name}_objects OBJECT ${source})
  target_link_libraries(${name}_objects PRIVATE ${library})
  add_executable(${name}_shared $<TARGET_OBJECTS:${name}_objects>)
  target_link_libraries(${name}_shared PRIVATE ${library})
  add_executable(${name}_static $<TARGET_OBJECTS:${name}_objects>)
  target_link_libraries(${name}_static PRIVATE ${library}_static)
endfunction()

add_programs(core ../../../examples/minimal.c amble::amble)
add_programs(io use_io.c amble::io)
add_programs(render use_render.c amble::render)
