foreach(name IN ITEMS bake bake_requests)
  amble_add_test(${name} amble-io PkgConfig::IO_TEST_PACKAGES)
endforeach()
