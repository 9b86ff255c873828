# Threads for a world, apart from the core so that it keeps no dependency.
add_library(amble-pool STATIC pool.c)
target_compile_options(amble-pool PRIVATE -pthread)
target_link_libraries(amble-pool PUBLIC amble PRIVATE -pthread)

amble_publish(amble-pool)
