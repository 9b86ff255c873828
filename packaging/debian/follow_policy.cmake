# Run by CPack on the staged files: where Debian's policy differs from a plain install.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)

file(GLOB pages ${share}/man/man1/*.1)
execute_process(COMMAND gzip --best --no-name ${pages} COMMAND_ERROR_IS_FATAL ANY)
file(RENAME ${share}/doc/amble/LICENSE ${share}/doc/amble/copyright)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
