# Threads for a world, apart from the core so that it keeps no dependency.
add_library(amble-pool pool.c)
add_library(amble::pool ALIAS amble-pool)
set_target_properties(amble-pool PROPERTIES EXPORT_NAME pool)
target_compile_options(amble-pool PRIVATE -pthread)
target_link_libraries(amble-pool PUBLIC amble PRIVATE -pthread)
