# Installing one library: its archive, its shared twin, and a pkg-config module for each.

set(AMBLE_ABOUT_amble ${PROJECT_DESCRIPTION})
set(AMBLE_ABOUT_pool "Threads for an amble world")
set(AMBLE_ABOUT_scene "Models and scenes for amble, and their player")
set(AMBLE_ABOUT_io "Reads and writes models, terrain, scenes and bakes for amble")
set(AMBLE_ABOUT_render "Draws an amble scene with OpenGL")

# Sorts what a static library links into amble's own libraries and linker flags for the rest, so
# that a project which finds amble need not look for those again.
function(amble_sort_links static own_variable flags_variable)
  set(own "")
  set(flags "")
  get_target_property(links ${static} LINK_LIBRARIES)
  foreach(link IN LISTS links)
    if(link MATCHES "^amble")
      list(APPEND own ${link})
    elseif(link MATCHES "^PkgConfig::(.+)")
      list(APPEND flags ${${CMAKE_MATCH_1}_LDFLAGS})
    elseif(link MATCHES "^[-/]")
      list(APPEND flags ${link})
    else()
      list(APPEND flags -l${link})
    endif()
  endforeach()
  foreach(folder IN LISTS CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
    list(REMOVE_ITEM flags -L${folder})
  endforeach()
  set(${own_variable} ${own} PARENT_SCOPE)
  set(${flags_variable} ${flags} PARENT_SCOPE)
endfunction()

function(amble_write_module module description requires libs private_libs rpath)
  file(RELATIVE_PATH include_from_pc
       ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  list(JOIN requires " " requires)
  list(JOIN private_libs " " private_libs)
  list(JOIN libs " " libs)
  set(template ${PROJECT_SOURCE_DIR}/cmake/amble.pc.in)
  configure_file(${template} ${PROJECT_BINARY_DIR}/package/system/${module}.pc @ONLY)
  string(APPEND libs "${rpath}")
  configure_file(${template} ${PROJECT_BINARY_DIR}/package/elsewhere/${module}.pc @ONLY)
endfunction()

function(amble_write_modules static description own flags)
  set(libs "-L\${libdir}" -l${static})
  set(rpath "")
  if(NOT AMBLE_SHARED)
    list(APPEND libs ${flags})
  elseif(static STREQUAL "amble" AND NOT WIN32) # every other module requires this one
    list(APPEND libs -lm)
    set(rpath " -Wl,-rpath,\${libdir}")
  endif()
  amble_write_module(${static} "${description}" "${own}" "${libs}" "${flags}" "${rpath}")

  # `pkg-config --static` leaves -lamble as it is, for which the linker prefers the shared library.
  list(TRANSFORM own APPEND -static)
  set(archive "-L\${libdir}" -l:lib${static}.a) # pkgconf garbles a bare path with a space in it
  if(APPLE)
    set(archive "\${libdir}/lib${static}.a")
  endif()
  amble_write_module(${static}-static "${description} (static)" "${own}" "${archive};${flags}" "" "")
endfunction()

function(amble_install_library static name)
  amble_sort_links(${static} own flags)
  amble_write_modules(${static} "${AMBLE_ABOUT_${name}}" "${own}" "${flags}")

  get_target_property(interface ${static} INTERFACE_LINK_LIBRARIES)
  set(installed ${own} ${flags})
  set_target_properties(${static} PROPERTIES EXPORT_NAME ${name}_static
    INTERFACE_LINK_LIBRARIES "$<BUILD_INTERFACE:${interface}>;$<INSTALL_INTERFACE:${installed}>")
  install(TARGETS ${static} EXPORT amble)

  if(AMBLE_SHARED)
    set_target_properties(${static}-shared PROPERTIES EXPORT_NAME ${name}_shared)
    if(own) # they lie side by side
      set_target_properties(${static}-shared PROPERTIES INSTALL_RPATH ${AMBLE_OWN_FOLDER})
    endif()
    install(TARGETS ${static}-shared EXPORT amble)
  endif()
  set_property(GLOBAL APPEND PROPERTY AMBLE_COMPONENTS ${name})
endfunction()

set(AMBLE_OWN_FOLDER $ORIGIN)
if(APPLE)
  set(AMBLE_OWN_FOLDER @loader_path)
endif()
