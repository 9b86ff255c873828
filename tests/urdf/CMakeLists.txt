amble_add_test(urdf amble-io PkgConfig::IO_TEST_PACKAGES)
amble_add_test(crawl amble-scene PkgConfig::IO_TEST_PACKAGES)

add_test(NAME robot_files COMMAND ${AMBLE_PYTHON} -B -m unittest test_robot_files
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_property(TEST robot_files PROPERTY ENVIRONMENT
             AMBLE=$<TARGET_FILE:amble-cli> PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli)
