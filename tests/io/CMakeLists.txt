foreach(name IN ITEMS group_files scene_files ground_files elevation pictures)
  amble_add_test(${name} amble-io PkgConfig::IO_TEST_PACKAGES)
endforeach()
target_compile_definitions(test_scene_files PRIVATE SCENES_FOLDER="${PROJECT_SOURCE_DIR}/scenes")
