add_library(amble-trial STATIC blocks.c surface.c trial.c)
target_include_directories(amble-trial PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(amble-trial PUBLIC amble PkgConfig::CMOCKA m)
