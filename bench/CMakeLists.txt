include(CheckCCompilerFlag)
check_c_compiler_flag(-march=native AMBLE_HAS_MARCH_NATIVE)
pkg_check_modules(BENCH_CGLM REQUIRED IMPORTED_TARGET cglm)

add_library(amble-measure STATIC measure.c)
target_link_libraries(amble-measure PUBLIC amble)

# Only the baseline is tuned to this machine. The walk is the library as it ships.
add_library(amble-timing STATIC grounds.c stack.c timing.c)
set_source_files_properties(stack.c PROPERTIES
  COMPILE_OPTIONS "-O3;$<$<BOOL:${AMBLE_HAS_MARCH_NATIVE}>:-march=native>")
target_link_libraries(amble-timing PUBLIC amble-measure amble-crowd PRIVATE PkgConfig::BENCH_CGLM)

add_executable(walk-vs-stack walk_vs_stack.c)
target_link_libraries(walk-vs-stack PRIVATE amble-timing)

add_executable(walk-costs walk_costs.c footprint.c processes.c)
target_include_directories(walk-costs PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(walk-costs PRIVATE amble-timing amble-io)

add_executable(avoidance-cost avoidance_cost.c)
target_link_libraries(avoidance-cost PRIVATE amble-measure)

add_executable(draw-cost draw_cost.c)
target_link_libraries(draw-cost PRIVATE amble-measure amble-render)

add_executable(snapshot-cost snapshot_cost.c)
target_link_libraries(snapshot-cost PRIVATE amble-measure)

add_executable(ground-cost ground_cost.c)
target_link_libraries(ground-cost PRIVATE amble-timing)

pkg_check_modules(BENCH_GDAL REQUIRED IMPORTED_TARGET gdal)
add_executable(load-cost load_cost.c)
target_link_libraries(load-cost PRIVATE amble-measure amble-io PkgConfig::BENCH_GDAL)
