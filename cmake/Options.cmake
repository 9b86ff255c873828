option(AMBLE_LAB "Build amble-lab, if GTK 4 is installed" ON)
option(AMBLE_TESTS "Build the tests, if cmocka is installed" ON)
option(AMBLE_WERROR "Treat warnings as errors" OFF)
set(AMBLE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
# One file is C++, since Draco's decoder is. Programs are still linked by the C compiler.
set(CMAKE_CXX_STANDARD 14)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_LINKER_PREFERENCE_PROPAGATES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_compile_options(-Wall -Wextra -Wshadow -Wvla
                    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
                    $<$<BOOL:${AMBLE_WERROR}>:-Werror>)
if(AMBLE_SANITIZE)
  set(AMBLE_SANITIZE_FLAG -fsanitize=${AMBLE_SANITIZE})
  add_compile_options(${AMBLE_SANITIZE_FLAG} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(${AMBLE_SANITIZE_FLAG})
endif()

include(GNUInstallDirs)

find_package(PkgConfig REQUIRED)

# Turns an option off for this run alone, so that its part returns once the library is installed.
function(amble_option_needs option module package part)
  if(NOT ${option})
    return()
  endif()
  pkg_check_modules(${option}_NEEDS QUIET ${module})
  if(NOT ${option}_NEEDS_FOUND)
    message(NOTICE "amble: leaving out ${part}: ${module} is not installed (Debian: ${package})")
    set(${option} OFF PARENT_SCOPE)
  endif()
endfunction()

amble_option_needs(AMBLE_LAB gtk4>=4.8 libgtk-4-dev "the lab")
amble_option_needs(AMBLE_TESTS cmocka libcmocka-dev "the tests")
