find_package(cereal REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)

# All but `main`, so that tests can reach the parts.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(lightcone_runner STATIC ${sources})
target_link_libraries(lightcone_runner PUBLIC lightcone_app_common cereal::cereal
  PRIVATE lightcone_render nlohmann_json::nlohmann_json ZLIB::ZLIB)

add_executable(lightcone main.cpp)
target_link_libraries(lightcone PRIVATE lightcone_runner)
install(TARGETS lightcone)
