find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(lightcone-bench ${sources})
target_link_libraries(lightcone-bench PRIVATE lightcone::core lightcone_render benchmark::benchmark_main)
install(TARGETS lightcone-bench)
