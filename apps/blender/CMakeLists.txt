# One zip with one folder in it, which Blender takes as an extension or as a legacy add-on.
file(GLOB sources CONFIGURE_DEPENDS amble/*.py amble/*.toml)
set(zip ${PROJECT_BINARY_DIR}/amble-blender.zip)
add_custom_command(
  OUTPUT ${zip}
  COMMAND ${CMAKE_COMMAND} -E rm -rf amble
  COMMAND ${CMAKE_COMMAND} -E make_directory amble
  COMMAND ${CMAKE_COMMAND} -E copy ${sources} ${PROJECT_SOURCE_DIR}/LICENSE amble
  COMMAND ${CMAKE_COMMAND} -E tar cf ${zip} --format=zip amble
  DEPENDS ${sources} ${PROJECT_SOURCE_DIR}/LICENSE
  COMMENT "Zipping the Blender add-on"
  VERBATIM)
add_custom_target(amble_blender ALL DEPENDS ${zip})
if(AMBLE_INSTALL)
  install(FILES ${zip} DESTINATION ${CMAKE_INSTALL_DATADIR}/amble)
endif()
