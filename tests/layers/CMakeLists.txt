add_test(NAME includes COMMAND ${AMBLE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_includes.py)
