option(AMBLE_WERROR "Treat warnings as errors" OFF)
set(AMBLE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
                    $<$<BOOL:${AMBLE_WERROR}>:-Werror>)
if(AMBLE_SANITIZE)
  add_compile_options(-fsanitize=${AMBLE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${AMBLE_SANITIZE})
endif()

find_package(PkgConfig REQUIRED)
enable_testing()
