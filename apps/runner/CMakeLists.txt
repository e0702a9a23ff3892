find_package(nlohmann_json REQUIRED)

# All but `main`, so that tests can reach the parts.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(lightcone_runner STATIC ${sources})
target_link_libraries(lightcone_runner PUBLIC lightcone_app_common PRIVATE lightcone_render nlohmann_json::nlohmann_json)

add_executable(lightcone main.cpp)
target_link_libraries(lightcone PRIVATE lightcone_runner)
install(TARGETS lightcone)
