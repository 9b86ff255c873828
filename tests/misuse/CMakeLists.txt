add_compile_options(-O0) # these take longer to optimise than to run

add_library(amble-spoil STATIC spoil.c)
target_include_directories(amble-spoil PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(amble-spoil PUBLIC amble PkgConfig::CMOCKA m)

amble_add_test(misused_rigs amble-spoil)
amble_add_test(misused_grounds amble-spoil)
amble_add_test(misused_worlds amble-spoil)
amble_add_test(misused_pool amble-spoil amble-pool)
if(AMBLE_CORE_ONLY)
  return()
endif()

pkg_check_modules(MISUSE_GLIB REQUIRED IMPORTED_TARGET glib-2.0)
amble_add_test(misused_scenes amble-spoil amble-scene)
amble_add_test(misused_files amble-spoil amble-io PkgConfig::MISUSE_GLIB)
amble_add_test(misused_renderer amble-spoil amble-render)

add_test(NAME public_headers COMMAND ${AMBLE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_headers.py)
set_tests_properties(public_headers PROPERTIES ENVIRONMENT "CC=${CMAKE_C_COMPILER};CXX=${CMAKE_CXX_COMPILER}")
