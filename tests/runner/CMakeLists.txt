find_package(nlohmann_json REQUIRED)

lightcone_add_tests(runner lightcone_runner nlohmann_json::nlohmann_json)
add_dependencies(test-runner lightcone)
target_compile_definitions(test-runner PRIVATE LIGHTCONE_PROGRAM_DIR="$<TARGET_FILE_DIR:lightcone>")
