target_sources(amble PRIVATE
  dispatch.c rehearsal.c
  body/body.c body/foot.c body/limb.c body/linkage.c body/mass.c body/stops.c
  body/swivels.c pose/stops.c
  # What the world calls.
  plan/carry.c plan/follow.c plan/heave.c plan/plan.c plan/report.c plan/stand.c plan/stored.c
  plan/teleport.c plan/tempo.c
  # What the stages share.
  plan/forecast.c plan/hold.c plan/shaping.c plan/strain.c plan/walls.c
  # The stages: pace, feet, footing and carriage.
  plan/beat.c plan/crawl.c plan/goals.c plan/governor.c plan/indoors.c plan/lookahead.c
  plan/pattern.c plan/schedule.c plan/track.c
  plan/clearance.c plan/foothold.c plan/leap.c plan/search.c plan/sole.c plan/sweep.c plan/swing.c
  plan/taken.c
  plan/flight.c plan/jump.c plan/room.c plan/stagger.c
  plan/balance.c plan/ceiling.c plan/gesture.c plan/pelvis.c plan/push.c plan/rest.c plan/sway.c
  plan/tilt.c plan/trunk.c)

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
