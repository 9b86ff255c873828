# For a cross build: cmocka, compiled from its source in AMBLE_CMOCKA_SOURCE. Name this file in
# CMAKE_PROJECT_amble_INCLUDE. cmocka's own configuration takes longer than all of ours.
add_library(cmocka STATIC ${AMBLE_CMOCKA_SOURCE}/src/cmocka.c)
target_include_directories(cmocka SYSTEM PUBLIC ${AMBLE_CMOCKA_SOURCE}/include)
target_compile_definitions(cmocka PRIVATE
  HAVE_INTTYPES_H HAVE_MALLOC_H HAVE_SIGNAL_H HAVE_STRINGS_H HAVE_SNPRINTF HAVE_VSNPRINTF
  HAVE_GCC_THREAD_LOCAL_STORAGE $<$<NOT:$<PLATFORM_ID:Windows>>:HAVE_SIGLONGJMP>)
if(MINGW) # its header checks formats against Microsoft's printf, though it prints with MinGW's
  target_compile_options(cmocka INTERFACE -Wno-format)
endif()
add_library(PkgConfig::CMOCKA ALIAS cmocka)
