# Every example is built, and run as a test.
enable_testing()
function(amble_add_example name source)
  add_executable(${name} ${source})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name} PRIVATE amble::amble ${ARGN})
  add_test(NAME example_${name} COMMAND ${name})
endfunction()

amble_add_example(minimal minimal.c)
amble_add_example(skeleton skeleton.c)

add_library(tutorial-shared STATIC tutorial/body.c tutorial/sketch.c)
target_link_libraries(tutorial-shared PUBLIC amble::amble)

# Each lesson writes its picture in the working directory. This target redraws the manual's copies.
add_custom_target(tutorial-pictures)
function(amble_add_lesson name)
  amble_add_example(${name} tutorial/${name}.c tutorial-shared ${ARGN})
  add_custom_command(TARGET tutorial-pictures POST_BUILD COMMAND ${name}
                     WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/docs/images)
  add_dependencies(tutorial-pictures ${name})
endfunction()

amble_add_lesson(1_box)
amble_add_lesson(2_recursion)
amble_add_lesson(3_walk)
amble_add_lesson(4_foot_paths)
if(TARGET amble-render AND TARGET amble-io)
  amble_add_lesson(5_hills amble-render amble-io)
endif()
