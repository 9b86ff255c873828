add_executable(embedder embedder.c)
set_target_properties(embedder PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(embedder PRIVATE amble-io)

set(environment AMBLE=$<TARGET_FILE:amble-cli> EMBEDDER=$<TARGET_FILE:embedder>
                PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli)
foreach(name IN ITEMS gltf_writer lines meshes_in_text nothing_let_in nothing_lost ordinary_files
                      schemas tables)
  add_test(NAME files_${name} COMMAND ${AMBLE_PYTHON} -B -m unittest test_${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_property(TEST files_${name} PROPERTY ENVIRONMENT ${environment})
endforeach()
