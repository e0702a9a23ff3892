lightcone_add_tests(formats)

# docs/formats.md says how to run it.
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(fuzz-formats fuzz/target.cpp)
  target_link_libraries(fuzz-formats PRIVATE lightcone::core)
  target_link_options(fuzz-formats PRIVATE -fsanitize=fuzzer)
endif()
