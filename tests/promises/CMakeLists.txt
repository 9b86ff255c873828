add_compile_options(-O0) # these take longer to optimise than to run
pkg_check_modules(EPOXY REQUIRED IMPORTED_TARGET epoxy)

# Each release's folder holds a program, which is built against today's headers. Once the release
# is frozen it is also built against its own declarations, as a binary from that time would be.
file(GLOB programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */program.c)
foreach(program IN LISTS programs)
  get_filename_component(release ${program} DIRECTORY)
  set(folder ${CMAKE_CURRENT_SOURCE_DIR}/${release})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
  file(GLOB frozen CONFIGURE_DEPENDS ${folder}/declarations.inc)
  set(kinds source)
  if(frozen)
    list(APPEND kinds binary)
  endif()
  foreach(kind IN LISTS kinds)
    set(name promises_${release}_${kind})
    add_executable(${name} ${sources})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_compile_definitions(${name} PRIVATE FILES="${folder}/files/"
                               FROZEN=$<STREQUAL:${kind},binary>)
    target_link_libraries(${name} PRIVATE amble-render amble-io amble-pool PkgConfig::EPOXY
                          PkgConfig::CMOCKA m)
    if(kind STREQUAL binary) # clang-tidy need not read the same files twice
      set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    endif()
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${name}.out)
    add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${name}.out)
  endforeach()
endforeach()

add_test(NAME promises_fields COMMAND ${AMBLE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_fields.py)
