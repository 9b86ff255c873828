# What MinGW needs, and what makes its DLLs fit for programs that other compilers build.

# Windows aligns the stack to 16 bytes, and GCC may keep AVX's 32-byte vectors on it regardless.
add_compile_options($<$<C_COMPILER_ID:GNU>:-Wa,-muse-unaligned-vector-move>)

find_program(AMBLE_DLLTOOL llvm-dlltool DOC "Writes import libraries in Microsoft's format")

# Gives NAME.dll, which needs none of MinGW's own DLLs, and NAME.lib for MSVC.
function(amble_finish_dll target name)
  set_target_properties(${target} PROPERTIES PREFIX "")
  set(exports ${CMAKE_CURRENT_BINARY_DIR}/${name}.def)
  target_link_options(${target} PRIVATE -static-libgcc LINKER:--output-def,${exports})
  if(name STREQUAL "amble-pool")
    target_link_libraries(${target} PRIVATE -l:libwinpthread.a)
  endif()
  if(NOT AMBLE_DLLTOOL)
    message(NOTICE "amble: leaving out ${name}.lib: llvm-dlltool is not installed (Debian: llvm)")
    return()
  endif()
  set(library ${PROJECT_BINARY_DIR}/${name}.lib)
  add_custom_command(TARGET ${target} POST_BUILD BYPRODUCTS ${library}
    COMMAND ${AMBLE_DLLTOOL} -m i386:x86-64 -D $<TARGET_FILE_NAME:${target}> -d ${exports} -l ${library})
  if(AMBLE_INSTALL)
    install(FILES ${library} TYPE LIB)
  endif()
endfunction()
