find_package(TBB REQUIRED)
find_package(fmt REQUIRED)
pkg_check_modules(GMPXX REQUIRED IMPORTED_TARGET GLOBAL gmpxx)

add_library(lightcone_core STATIC)
add_library(lightcone::core ALIAS lightcone_core)
target_include_directories(lightcone_core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(lightcone_core PUBLIC PkgConfig::GMPXX fmt::fmt PRIVATE TBB::tbb)
install(TARGETS lightcone_core)

add_subdirectory(base)
add_subdirectory(rule)
add_subdirectory(pattern)
add_subdirectory(kernel)
