add_library(amble-figures STATIC creatures.c figure.c stroll.c)
target_include_directories(amble-figures PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(amble-figures PUBLIC amble PkgConfig::CMOCKA m)

amble_add_test(characters amble-figures)
amble_add_test(disguises amble-figures)
amble_add_test(handover amble-figures)
amble_add_test(lookalikes amble-figures)
