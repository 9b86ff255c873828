# The core: C11 and nothing else. Its folders add their own sources.
add_library(amble STATIC)
target_include_directories(amble
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
# Fused multiply-adds round differently, and would make the walk depend on the processor.
set(AMBLE_CORE_OPTIONS -ffp-contract=off -fno-math-errno -Wdouble-promotion)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "wasm32")
  # When Clang 14 packs scalar code into WebAssembly's vectors, some results change.
  list(APPEND AMBLE_CORE_OPTIONS -fno-slp-vectorize)
endif()
target_compile_options(amble PRIVATE ${AMBLE_CORE_OPTIONS})
target_link_libraries(amble PUBLIC m)

add_subdirectory(base)
add_subdirectory(rig)
add_subdirectory(ground)
add_subdirectory(gait)
add_subdirectory(steer)
add_subdirectory(world)
add_subdirectory(overlay)
amble_publish(amble)

# The libraries around it, which use only its public headers.
if(AMBLE_POOL)
  add_subdirectory(pool)
endif()
if(NOT AMBLE_CORE_ONLY)
  add_subdirectory(scene)
  add_subdirectory(io)
  add_subdirectory(render)
  if(AMBLE_SHARED)
    target_sources(amble-io-shared PRIVATE $<TARGET_OBJECTS:amble-contents>)
  endif()
endif()
