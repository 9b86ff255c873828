# What is installed beside the programs. They need none of it to run.
set(programs amble)
set(share ${CMAKE_INSTALL_DATADIR})

# amble(1) is filled in by the command itself, which a cross build cannot run.
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT amble.1
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:amble-cli> -DPROJECT_VERSION=${PROJECT_VERSION}
            -DOUTPUT=amble.1 -P ${CMAKE_CURRENT_SOURCE_DIR}/man/write.cmake
    DEPENDS amble-cli man/amble.1.in man/write.cmake
    VERBATIM)
  add_custom_target(amble-manual ALL DEPENDS amble.1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/amble.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

if(AMBLE_LAB)
  list(APPEND programs amble-lab)
  configure_file(man/amble-lab.1.in amble-lab.1 @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/amble-lab.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES amble-lab.desktop DESTINATION ${share}/applications)
  install(FILES ../apps/lab/amble-lab.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
endif()

foreach(program IN LISTS programs)
  install(FILES completion/amble.bash RENAME ${program} DESTINATION ${share}/bash-completion/completions)
  install(FILES completion/${program}.fish DESTINATION ${share}/fish/vendor_completions.d)
endforeach()
install(FILES completion/amble.zsh RENAME _amble DESTINATION ${share}/zsh/site-functions)

install(DIRECTORY ../scenes ../schemas DESTINATION ${share}/amble)
install(FILES ../README.md TYPE DOC)
install(DIRECTORY ../docs ../examples TYPE DOC
        PATTERN images EXCLUDE PATTERN CMakeLists.txt EXCLUDE PATTERN __pycache__ EXCLUDE)

if(PROJECT_IS_TOP_LEVEL)
  include(debian/Package.cmake)
endif()
