amble_add_test(session amble-lab-model)

pkg_check_modules(DRAG_GTK REQUIRED IMPORTED_TARGET gtk4)
add_executable(drag_file drag_file.c)
set_target_properties(drag_file PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(drag_file PRIVATE PkgConfig::DRAG_GTK)

# A display, a message bus and settings of their own, so that a user's desktop is left alone.
# Mesa and Fontconfig leak as they unload, so leaks are looked for in the model's test alone.
set(desktop
  ${CMAKE_COMMAND} -E env --unset=AT_SPI_BUS_ADDRESS --unset=GTK_A11Y --unset=WAYLAND_DISPLAY
  GDK_BACKEND=x11 GDK_SCALE=1 GSETTINGS_BACKEND=memory GIO_USE_VFS=local LC_ALL=C.UTF-8
  XDG_DATA_HOME=${CMAKE_CURRENT_BINARY_DIR} XDG_CONFIG_HOME=${CMAKE_CURRENT_BINARY_DIR}
  ASAN_OPTIONS=detect_leaks=0
  PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}:${PROJECT_SOURCE_DIR}/tests/cli
  AMBLE=$<TARGET_FILE:amble-cli> AMBLE_LAB=$<TARGET_FILE:amble-lab>
  DRAG_FILE=$<TARGET_FILE:drag_file>
  xvfb-run --auto-servernum)
set(python dbus-run-session -- ${AMBLE_PYTHON} -B -W ignore::DeprecationWarning)

foreach(name IN ITEMS driving walking looking posing files saving bodies paths timeline)
  add_test(NAME lab_${name} COMMAND ${desktop} "--server-args=-screen 0 1280x720x24 -noreset"
           ${python} -m unittest --verbose test_${name})
  # Two at once could pick the same display number. So they start first, beside the other tests.
  set_tests_properties(lab_${name} PROPERTIES RESOURCE_LOCK xvfb COST 1000)
endforeach()

add_custom_target(lab-latency COMMAND ${desktop} "--server-args=-screen 0 1920x1080x24 -noreset -fbdir ."
                  ${python} -m latency DEPENDS amble-lab USES_TERMINAL VERBATIM)
add_custom_target(lab-pictures
  COMMAND ${desktop} "--server-args=-screen 0 1280x720x24 -noreset -nocursor -fbdir ."
          ${python} -m pictures ${PROJECT_SOURCE_DIR}/docs/images
  DEPENDS amble-lab USES_TERMINAL VERBATIM)
