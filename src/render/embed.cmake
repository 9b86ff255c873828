# Writes the C table of the shaders' texts.
# cmake -DOUTPUT=FILE.c -DSHADERS=A.glsl;... -P embed.cmake
set(table "#include \"programs.h\"\n\nconst ShaderFile amb_shader_files[] = {\n")
foreach(shader IN LISTS SHADERS)
  cmake_path(GET shader STEM name)
  file(READ ${shader} text HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" text ${text})
  string(APPEND table "    {\"${name}\", \"${text}\"},\n")
endforeach()
file(WRITE ${OUTPUT} "${table}};\n")
