# The core's slowest tests. They start early, and CI leaves them out under qemu.
set(AMBLE_LONG_TESTS
  allocations any_body avoidance barriers callback_ground crowds disguises events far_away following
  footholds frame_times gaits hills jumps legs levels long_walks mechanisms misuse moving_ground
  paths properties routes shoves storage styles taken_legs threads walking)

# A cmocka program from one file of the calling folder: amble_add_test(NAME LIBRARIES...).
# It is left out where one of amble's libraries that it names is not built.
function(amble_add_test name)
  foreach(library IN LISTS ARGN)
    if(library MATCHES "^amble-(pool|scene|io|render)$" AND NOT TARGET ${library})
      return()
    endif()
  endforeach()
  add_executable(test_${name} test_${name}.c)
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(test_${name} PRIVATE ${ARGN} PkgConfig::CMOCKA m)
  add_test(NAME ${name} COMMAND test_${name})
  if(name IN_LIST AMBLE_LONG_TESTS)
    set_tests_properties(${name} PROPERTIES LABELS long COST 10)
  endif()
endfunction()
