# Each library is written as a static target, which the programs and tests link. Its shared twin is
# linked from the same objects.
if(AMBLE_INSTALL)
  include(${CMAKE_CURRENT_LIST_DIR}/InstallLibrary.cmake)
endif()
if(MINGW)
  include(${CMAKE_CURRENT_LIST_DIR}/Windows.cmake)
endif()

# Exports are chosen when linking, so that objects need no dllexport and headers no dllimport.
function(amble_export_only_api target)
  if(APPLE)
    target_link_options(${target} PRIVATE "LINKER:-exported_symbol,_amble_*")
  else()
    set(map ${PROJECT_SOURCE_DIR}/cmake/exports.map)
    target_link_options(${target} PRIVATE "LINKER:--version-script=${map}")
    set_target_properties(${target} PROPERTIES LINK_DEPENDS ${map})
    if(AMBLE_WERROR AND NOT AMBLE_SANITIZE) # Clang leaves a sanitizer's symbols to the program
      target_link_options(${target} PRIVATE LINKER:--no-undefined)
    endif()
  endif()
endfunction()

function(amble_add_shared_twin static)
  # The objects of a library leave out those that it takes from an object library.
  get_target_property(borrowed ${static} SOURCES)
  list(FILTER borrowed INCLUDE REGEX "TARGET_OBJECTS")
  add_library(${static}-shared SHARED $<TARGET_OBJECTS:${static}> ${borrowed})
  add_dependencies(${static}-shared ${static})
  set_target_properties(${static}-shared PROPERTIES
    OUTPUT_NAME ${static} LINKER_LANGUAGE C
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  target_include_directories(${static}-shared INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  amble_export_only_api(${static}-shared)
  if(MINGW)
    amble_finish_dll(${static}-shared ${static})
  endif()

  get_target_property(libraries ${static} LINK_LIBRARIES)
  foreach(library IN LISTS libraries)
    if(TARGET ${library}-shared)
      target_link_libraries(${static}-shared PUBLIC ${library}-shared)
    elseif(library STREQUAL "m" AND NOT WIN32)
      target_link_libraries(${static}-shared PUBLIC m)
    else()
      target_link_libraries(${static}-shared PRIVATE ${library})
    endif()
  endforeach()
endfunction()

# Makes a finished static library public, as amble::NAME, amble::NAME_static and amble::NAME_shared.
function(amble_publish static)
  string(REPLACE "amble-" "" name ${static})
  set(default ${static})
  set(targets ${static})
  add_library(amble::${name}_static ALIAS ${static})
  if(AMBLE_SHARED)
    amble_add_shared_twin(${static})
    add_library(amble::${name}_shared ALIAS ${static}-shared)
    list(APPEND targets ${static}-shared)
    if(BUILD_SHARED_LIBS)
      set(default ${static}-shared)
    endif()
  endif()
  add_library(amble::${name} ALIAS ${default})
  if(AMBLE_INSTALL)
    amble_install_library(${static} ${name})
  elseif(AMBLE_IS_SUBPROJECT) # a parent builds only what it links
    set_target_properties(${targets} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()
