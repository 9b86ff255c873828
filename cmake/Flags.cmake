# How it is compiled. All of this has directory scope, so none of it reaches a parent project.
if(MSVC)
  message(FATAL_ERROR "amble needs GCC or Clang, for their vector extensions. For MSVC, build "
                      "the DLL with MinGW and link its import library: see docs/install.md.")
endif()

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
elseif(NOT CMAKE_C_FLAGS MATCHES "(^| )-O")
  # Lane maths leans on inlining, so a parent that names no build type still gets it optimised.
  add_compile_options($<$<CONFIG:>:-O2>)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_STANDARD 14)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_LINKER_PREFERENCE_PROPAGATES OFF) # programs are linked by the C compiler
set(CMAKE_UNITY_BUILD OFF) # files reuse static names, and compile one header at several widths
if(AMBLE_SHARED)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()

add_compile_options(-Wall -Wextra -Wshadow -Wvla
                    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
                    $<$<BOOL:${AMBLE_WERROR}>:-Werror>)
# A game's -ffast-math would change the walk, and remove the checks for NaN.
if(AMBLE_IS_SUBPROJECT OR CMAKE_C_FLAGS MATCHES "fast")
  add_compile_options(-fno-fast-math)
endif()
if(AMBLE_SANITIZE)
  set(AMBLE_SANITIZE_FLAG -fsanitize=${AMBLE_SANITIZE})
  add_compile_options(${AMBLE_SANITIZE_FLAG} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(${AMBLE_SANITIZE_FLAG})
endif()
if(AMBLE_FUZZ)
  # Tracing each comparison would halve the speed, and the mutators know the formats instead.
  add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp,stack-depth)
endif()
