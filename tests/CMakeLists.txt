pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# The system's own Python comes first, since that is the one that its packages are installed for.
find_program(AMBLE_PYTHON python3 HINTS /usr/bin)

foreach(layer IN ITEMS base rig ground gait world posture scene io render cli install)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${layer}/CMakeLists.txt)
    add_subdirectory(${layer})
  endif()
endforeach()
if(AMBLE_LAB AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/lab/CMakeLists.txt)
  add_subdirectory(lab)
endif()
