set(programs amble)
if(TARGET amble-lab)
  list(APPEND programs amble-lab)
endif()
list(JOIN programs " " programs)

add_test(NAME install COMMAND ${AMBLE_PYTHON} -B -m unittest test_programs
                 $<$<BOOL:${AMBLE_SHARED}>:test_libraries>
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMAND_EXPAND_LISTS)
set_property(TEST install PROPERTY ENVIRONMENT
  AMBLE_BUILD=${PROJECT_BINARY_DIR}
  AMBLE_PROGRAMS=${programs}
  CMAKE=${CMAKE_COMMAND}
  CC=${CMAKE_C_COMPILER}
  CFLAGS=${AMBLE_SANITIZE_FLAG})

# The test builds these against the installed tree. This target only gives clang-tidy their flags.
add_library(amble-consumers OBJECT EXCLUDE_FROM_ALL consumer/use_io.c consumer/use_render.c)
target_link_libraries(amble-consumers PRIVATE amble)
