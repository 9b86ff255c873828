# Somebody else's game, with no build type and reckless flags, which fetches amble from AMBLE_URL.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)
enable_testing()
add_compile_options(-ffast-math)

include(FetchContent)
FetchContent_Declare(amble GIT_REPOSITORY ${AMBLE_URL} GIT_TAG ${AMBLE_TAG})
FetchContent_MakeAvailable(amble)

add_executable(game ${amble_SOURCE_DIR}/examples/minimal.c)
target_link_libraries(game PRIVATE amble::amble)
