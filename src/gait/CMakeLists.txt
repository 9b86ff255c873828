target_sources(amble PRIVATE
  dispatch.c
  body/body.c body/foot.c body/limb.c body/linkage.c body/swivels.c
  plan/governor.c plan/strain.c plan/tempo.c plan/sweep.c rehearsal.c
  plan/carry.c plan/ceiling.c plan/clearance.c plan/flight.c plan/follow.c plan/foothold.c
  plan/forecast.c plan/gesture.c plan/jump.c plan/leap.c plan/lookahead.c plan/pattern.c plan/pelvis.c plan/plan.c
  plan/push.c plan/report.c plan/room.c plan/schedule.c plan/search.c plan/shaping.c plan/sole.c
  plan/stagger.c plan/sway.c plan/swing.c plan/taken.c plan/trunk.c)
target_sources(amble PRIVATE body/mass.c plan/balance.c plan/beat.c plan/crawl.c)
target_sources(amble PRIVATE plan/indoors.c plan/stored.c plan/tilt.c plan/walls.c)

# The one tick, compiled for a vector width with any further options.
function(amble_add_kernel lanes)
  add_library(amble-kernel-${lanes} OBJECT kernel.c)
  target_include_directories(amble-kernel-${lanes} PRIVATE
    ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(amble-kernel-${lanes} PRIVATE AMB_LANES=${lanes})
  target_compile_options(amble-kernel-${lanes} PRIVATE ${AMBLE_CORE_OPTIONS} ${ARGN})
  target_sources(amble PRIVATE $<TARGET_OBJECTS:amble-kernel-${lanes}>)
endfunction()

amble_add_kernel(4)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  amble_add_kernel(8 -mavx2)
  target_compile_definitions(amble PRIVATE AMB_HAS_AVX2_KERNEL)
endif()
