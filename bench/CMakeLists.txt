include(CheckCCompilerFlag)
check_c_compiler_flag(-march=native AMBLE_HAS_MARCH_NATIVE)
pkg_check_modules(BENCH_CGLM REQUIRED IMPORTED_TARGET cglm)

# Only the baseline is tuned to this machine. The walk is the library as it ships.
add_executable(walk-vs-stack walk_vs_stack.c stack.c)
set_source_files_properties(stack.c PROPERTIES
  COMPILE_OPTIONS "-O3;$<$<BOOL:${AMBLE_HAS_MARCH_NATIVE}>:-march=native>")
target_link_libraries(walk-vs-stack PRIVATE amble-crowd PkgConfig::BENCH_CGLM)

add_executable(draw-cost draw_cost.c)
target_link_libraries(draw-cost PRIVATE amble-render)

add_executable(ground-cost ground_cost.c)
target_link_libraries(ground-cost PRIVATE amble)

pkg_check_modules(BENCH_GDAL REQUIRED IMPORTED_TARGET gdal)
add_executable(load-cost load_cost.c)
target_link_libraries(load-cost PRIVATE amble-io PkgConfig::BENCH_GDAL)
