# Files in and out: a file or a folder for each format.
pkg_check_modules(IO_PACKAGES REQUIRED IMPORTED_TARGET
  gio-2.0>=2.68 gdk-pixbuf-2.0 jansson gdal assimp expat libwebp draco)
# The one that GDAL uses, where a system has builds for MPI too.
pkg_search_module(IO_HDF5 REQUIRED IMPORTED_TARGET hdf5-serial hdf5)
pkg_check_modules(CGLM REQUIRED cglm)

add_library(amble-io STATIC about.c copy.c ffmpeg.c files.c image.c inputs.c json_cursor.c
            json_file.c json_line.c loader.c output.c paths.c room.c spelling.c video.c xml.c
            xml_encoding.c)
target_include_directories(amble-io PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(amble-io SYSTEM PRIVATE ${CGLM_INCLUDE_DIRS}) # used inline only
target_link_libraries(amble-io PUBLIC amble-scene PRIVATE PkgConfig::IO_PACKAGES PkgConfig::IO_HDF5)
# For Draco. CMake would not add the C++ runtime to a program of a project that has only C.
set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cxx_runtime INCLUDE REGEX "c\\+\\+")
target_link_libraries(amble-io PRIVATE ${cxx_runtime})

foreach(folder IN ITEMS asset bake gltf ground rig_file scene urdf)
  add_subdirectory(${folder})
endforeach()

amble_publish(amble-io)
