# What gets built. Inside another project, that is the core and nothing else.
include(CMakeDependentOption)

string(COMPARE NOTEQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" AMBLE_IS_SUBPROJECT)
option(AMBLE_CORE_ONLY "Build only what needs nothing but a C compiler" ${AMBLE_IS_SUBPROJECT})
option(AMBLE_POOL "Build the thread pool, if there are POSIX threads" ON)
option(AMBLE_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(AMBLE_TESTS "Build the tests, if cmocka is installed" ${PROJECT_IS_TOP_LEVEL})
option(AMBLE_INSTALL "Install amble with `cmake --install`" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(AMBLE_LAB "Build amble-lab, if GTK 4 is installed" ${PROJECT_IS_TOP_LEVEL}
                       "NOT AMBLE_CORE_ONLY" OFF)
cmake_dependent_option(AMBLE_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL}
                       "NOT AMBLE_CORE_ONLY" OFF)
get_property(can_share GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
cmake_dependent_option(AMBLE_SHARED "Link shared libraries beside the static ones" ON can_share OFF)
option(AMBLE_WERROR "Treat warnings as errors" OFF)
option(AMBLE_FUZZ "Build the fuzzer, with Clang's libFuzzer" OFF)
set(AMBLE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(AMBLE_INSTALL)
  include(GNUInstallDirs)
endif()

if(NOT AMBLE_CORE_ONLY)
  enable_language(CXX) # for one file, since Draco's decoder is C++
  find_package(PkgConfig REQUIRED)
  set(AMBLE_POOL ON) # scenes are played on it
elseif(AMBLE_TESTS)
  find_package(PkgConfig QUIET)
endif()

if(AMBLE_POOL)
  set(THREADS_PREFER_PTHREAD_FLAG ON)
  find_package(Threads QUIET)
  set(AMBLE_POOL ${CMAKE_USE_PTHREADS_INIT})
endif()

# Turns an option off for this run alone, so that its part returns once the library is installed.
function(amble_option_needs option module package part)
  if(NOT ${option})
    return()
  endif()
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(${option}_NEEDS QUIET ${module})
  endif()
  if(NOT ${option}_NEEDS_FOUND)
    message(NOTICE "amble: leaving out ${part}: ${module} is not installed (Debian: ${package})")
    set(${option} OFF PARENT_SCOPE)
  endif()
endfunction()

amble_option_needs(AMBLE_LAB gtk4>=4.8 libgtk-4-dev "the lab")
# A cross build may define the target itself, in a file named by CMAKE_PROJECT_amble_INCLUDE.
if(NOT TARGET PkgConfig::CMOCKA)
  amble_option_needs(AMBLE_TESTS cmocka libcmocka-dev "the tests")
endif()
