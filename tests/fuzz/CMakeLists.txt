add_library(fuzz-targets STATIC snapshot_target.c targets.c)
target_include_directories(fuzz-targets PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fuzz-targets PUBLIC amble-io amble-trial PkgConfig::IO_TEST_PACKAGES)

# Compiled in every build, so that it keeps up with the rest; linked only with libFuzzer.
add_library(fuzz-driver OBJECT fuzzer.c mutate.c mutate_json.c)
target_link_libraries(fuzz-driver PUBLIC fuzz-targets)
if(AMBLE_FUZZ)
  add_executable(amble-fuzz)
  target_link_libraries(amble-fuzz PRIVATE fuzz-driver -fsanitize=fuzzer)
  set_target_properties(amble-fuzz PROPERTIES LINKER_LANGUAGE CXX)
  # A robot's rehearsal would take most of the time. Its solver is still watched in the kernel.
  set_source_files_properties(${PROJECT_SOURCE_DIR}/src/gait/plan/strain.c TARGET_DIRECTORY amble
                              PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize=all")
endif()

set(seeds ${CMAKE_CURRENT_BINARY_DIR}/seeds)
add_test(NAME seeds COMMAND ${AMBLE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/seeds.py ${seeds})
set_property(TEST seeds PROPERTY FIXTURES_SETUP seeds)
foreach(name IN ITEMS cuts finds)
  amble_add_test(${name} fuzz-targets)
  target_compile_definitions(test_${name} PRIVATE
    SEEDS_FOLDER="${seeds}" FINDS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/finds")
  set_property(TEST ${name} PROPERTY FIXTURES_REQUIRED seeds)
endforeach()
target_sources(test_cuts PRIVATE rasters.c)
set_property(TEST cuts PROPERTY ENVIRONMENT
             LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.txt)

# A sanitizer's own memory would not fit under the cap.
if(NOT AMBLE_SANITIZE)
  add_test(NAME limits COMMAND ${AMBLE_PYTHON} -B -m unittest test_limits
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_property(TEST limits PROPERTY ENVIRONMENT AMBLE=$<TARGET_FILE:amble-cli>
               PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli:${PROJECT_SOURCE_DIR}/tests/asset)
endif()
