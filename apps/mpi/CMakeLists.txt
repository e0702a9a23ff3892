set(MPI_CXX_SKIP_MPICXX ON)  # the C interface is enough
find_package(MPI COMPONENTS CXX)
if(NOT MPI_CXX_FOUND)
  message(STATUS "No MPI was found, so lightcone-mpi is left out")
  return()
endif()

add_executable(lightcone-mpi main.cpp ranks.cpp world.cpp)
target_link_libraries(lightcone-mpi PRIVATE lightcone_runner MPI::MPI_CXX)
install(TARGETS lightcone-mpi COMPONENT mpi)
