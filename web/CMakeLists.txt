# The npm package's two WebAssembly modules. tools/build configures this, with the toolchain file.
cmake_minimum_required(VERSION 3.21)
project(amble-web LANGUAGES C)

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
find_program(NODE node REQUIRED)

# Small everywhere but where a step spends its time. These are no link flags, since with them Clang
# would run wasm-opt itself.
set(CMAKE_C_FLAGS_RELEASE -DNDEBUG)
add_compile_options(-Oz -fno-slp-vectorize)
add_subdirectory(.. core)
target_compile_options(amble-kernel-4 PRIVATE -O3 -DAMB_ROBOTS=0)
set_source_files_properties(../src/world/poses.c TARGET_DIRECTORY amble PROPERTIES COMPILE_OPTIONS -O2)

file(GLOB_RECURSE bound CONFIGURE_DEPENDS src/*.ts tools/bind.mjs tools/headers.mjs ../include/*.h)
list(FILTER bound EXCLUDE REGEX "/(abi|stamp)\\.ts$")
set(exports ${PROJECT_BINARY_DIR}/exports.txt)
add_custom_command(OUTPUT ${exports} ${PROJECT_SOURCE_DIR}/src/abi.ts
  COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/tools/bind.mjs ${CMAKE_C_COMPILER} ${exports}
  DEPENDS ${bound} VERBATIM)

add_executable(linked native/glue.c native/left_out.c ${exports})
target_include_directories(linked PRIVATE ../src)
target_compile_options(linked PRIVATE -Wall -Wextra -Wno-unused-parameter
                       $<$<BOOL:${AMBLE_WERROR}>:-Werror>)
target_link_libraries(linked PRIVATE amble)
# Addresses stay under 2 GiB, where JavaScript would see them as negative.
target_link_options(linked PRIVATE -mexec-model=reactor -Wl,@${exports}
  "LINKER:--fatal-warnings,--max-memory=2147483648"
  "LINKER:--wrap=amb_rig_from_mechanism,--wrap=amb_compile_linkage,--wrap=amb_motor_strain"
  "LINKER:--wrap=amb_linkage_reaches,--wrap=strerror")
set_target_properties(linked PROPERTIES LINK_DEPENDS ${exports})

# Most edits of the TypeScript leave the module as it was, and then this slow step is skipped.
add_custom_command(OUTPUT raw.wasm DEPENDS linked
  COMMAND ${CMAKE_COMMAND} -E copy_if_different $<TARGET_FILE:linked> raw.wasm VERBATIM)
add_custom_command(OUTPUT amble.wasm extras.wasm DEPENDS raw.wasm tools/split.mjs
  COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/tools/split.mjs raw.wasm amble.wasm extras.wasm VERBATIM)
add_custom_target(modules ALL DEPENDS amble.wasm extras.wasm)
