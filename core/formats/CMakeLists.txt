find_package(ZLIB REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
target_sources(lightcone_core PRIVATE ${sources})
target_link_libraries(lightcone_core PRIVATE ZLIB::ZLIB)
