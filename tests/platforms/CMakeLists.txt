# It calls no cmocka, so that it builds wherever the core does. CI compares what each build prints.
add_executable(hash bodies.c digest.c hash.c stage.c)
set_target_properties(hash PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_include_directories(hash PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_options(hash PRIVATE -ffp-contract=off)
target_link_libraries(hash PRIVATE amble)
if(NOT CMAKE_CROSSCOMPILING) # there, scripts/cross runs it and keeps what it prints
  add_test(NAME hash COMMAND hash)
endif()

function(amble_check_binary name class tool target)
  add_test(NAME ${name} COMMAND ${AMBLE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_binaries.py
                                ${class} ${tool} $<TARGET_FILE:${target}>)
endfunction()

if(AMBLE_SANITIZE OR APPLE OR NOT AMBLE_PYTHON)
  return()
endif()
amble_check_binary(core_imports Imports ${CMAKE_NM} amble)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64" AND CMAKE_BUILD_TYPE STREQUAL "Release")
  amble_check_binary(neon Neon ${CMAKE_OBJDUMP} amble)
endif()
if(MINGW AND TARGET amble-pool-shared)
  amble_check_binary(dll Dll ${CMAKE_OBJDUMP} amble-shared)
endif()
