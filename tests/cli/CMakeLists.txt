foreach(name IN ITEMS usage manner bake render check inspect terrain bench terminal)
  add_test(NAME cli_${name} COMMAND ${AMBLE_PYTHON} -B -m unittest test_${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_property(TEST cli_${name} PROPERTY ENVIRONMENT AMBLE=$<TARGET_FILE:amble-cli>)
endforeach()
