amble_add_test(bake amble-io PkgConfig::IO_TEST_PACKAGES)
