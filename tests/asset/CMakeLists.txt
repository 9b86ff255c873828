pkg_check_modules(ASSET_TEST_PACKAGES REQUIRED IMPORTED_TARGET draco libwebp)
amble_add_test(gltf amble-io PkgConfig::IO_TEST_PACKAGES PkgConfig::ASSET_TEST_PACKAGES)
target_sources(test_gltf PRIVATE draco_strip.cpp)
amble_add_test(imports amble-io PkgConfig::IO_TEST_PACKAGES)
amble_add_test(mesh_files amble-io PkgConfig::IO_TEST_PACKAGES)

add_test(NAME character_files COMMAND ${AMBLE_PYTHON} -B -m unittest test_character_files
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_property(TEST character_files PROPERTY ENVIRONMENT
             AMBLE=$<TARGET_FILE:amble-cli> PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli)
