find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(lightcone_app_common STATIC ${sources})
target_link_libraries(lightcone_app_common PUBLIC lightcone::core PRIVATE CLI11::CLI11)
target_compile_definitions(lightcone_app_common PUBLIC LIGHTCONE_VERSION="${PROJECT_VERSION}")

# CLI11 is slow to compile, and its speed does not matter.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O1)
