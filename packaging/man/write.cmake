# Fills amble(1) with what the command says of itself.
# cmake -DPROGRAM=FILE -DPROJECT_VERSION=X.Y.Z -DOUTPUT=FILE -P write.cmake
execute_process(COMMAND ${PROGRAM} __manual OUTPUT_VARIABLE COMMANDS OUTPUT_STRIP_TRAILING_WHITESPACE
                COMMAND_ERROR_IS_FATAL ANY)
file(READ ${CMAKE_CURRENT_LIST_DIR}/amble.1.in page)
string(CONFIGURE "${page}" page @ONLY)
file(WRITE ${OUTPUT} "${page}")
