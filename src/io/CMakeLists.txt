# Files in and out: a file or a folder for each format.
pkg_check_modules(IO_PACKAGES REQUIRED IMPORTED_TARGET
  gio-2.0>=2.68 gdk-pixbuf-2.0 jansson gdal assimp expat libwebp draco)
pkg_check_modules(CGLM REQUIRED cglm)

add_library(amble-io STATIC about.c ffmpeg.c files.c image.c inputs.c json_file.c json_line.c loader.c video.c)
target_include_directories(amble-io PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(amble-io SYSTEM PRIVATE ${CGLM_INCLUDE_DIRS}) # used inline only
target_link_libraries(amble-io PUBLIC amble-scene PRIVATE PkgConfig::IO_PACKAGES)

foreach(folder IN ITEMS asset bake gltf ground rig_file scene urdf)
  add_subdirectory(${folder})
endforeach()

amble_publish(amble-io)
