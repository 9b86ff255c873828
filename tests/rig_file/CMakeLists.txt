amble_add_test(rig_files amble-io PkgConfig::IO_TEST_PACKAGES)
target_compile_definitions(test_rig_files PRIVATE EXAMPLES_FOLDER="${PROJECT_SOURCE_DIR}/examples")
