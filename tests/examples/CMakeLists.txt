amble_add_test(axes amble)
target_include_directories(test_axes PRIVATE ${PROJECT_SOURCE_DIR}/examples)

if(AMBLE_EXAMPLES)
  add_test(NAME examples COMMAND ${AMBLE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_examples.py)
  set_tests_properties(examples PROPERTIES ENVIRONMENT EXAMPLES=$<TARGET_FILE_DIR:minimal>)
endif()
