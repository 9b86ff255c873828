# No test by itself: web/test/bits.test.mjs compares what it prints with the npm package's walk.
add_executable(web-twin twin.c)
set_target_properties(web-twin PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(web-twin PRIVATE amble)
