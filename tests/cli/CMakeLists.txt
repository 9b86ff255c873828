file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE "^test_(.*)\\.py$" "\\1" name ${script})
  add_test(NAME cli_${name} COMMAND ${AMBLE_PYTHON} -B -m unittest test_${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_property(TEST cli_${name} PROPERTY ENVIRONMENT AMBLE=$<TARGET_FILE:amble-cli>)
  set_property(TEST cli_${name} PROPERTY COST 100) # early, so that short tests fill the end of a run
endforeach()
