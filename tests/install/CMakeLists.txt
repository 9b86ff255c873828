set(programs amble)
if(TARGET amble-lab)
  list(APPEND programs amble-lab)
endif()
list(JOIN programs " " programs)

add_test(NAME install COMMAND ${AMBLE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_install.py)
set_property(TEST install PROPERTY ENVIRONMENT
  AMBLE_BUILD=${PROJECT_BINARY_DIR}
  AMBLE_PROGRAMS=${programs}
  CMAKE=${CMAKE_COMMAND}
  CC=${CMAKE_C_COMPILER}
  CFLAGS=${AMBLE_SANITIZE_FLAG})
