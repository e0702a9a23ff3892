find_package(nlohmann_json REQUIRED)

lightcone_add_tests(runner lightcone_runner nlohmann_json::nlohmann_json)
add_dependencies(test-runner lightcone)
target_compile_definitions(test-runner PRIVATE LIGHTCONE_PROGRAM_DIR="$<TARGET_FILE_DIR:lightcone>")

if(TARGET lightcone-mpi)
  add_dependencies(test-runner lightcone-mpi)
  set_source_files_properties(mpi_test.cpp PROPERTIES COMPILE_DEFINITIONS LIGHTCONE_MPIEXEC="${MPIEXEC_EXECUTABLE}")
endif()
