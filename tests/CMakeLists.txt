pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

foreach(layer IN ITEMS base rig ground gait world posture scene io render cli lab)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${layer}/CMakeLists.txt)
    add_subdirectory(${layer})
  endif()
endforeach()
