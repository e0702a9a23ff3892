target_sources(lightcone_core PRIVATE cuda_engine.cpp cuda_sweep.cpp support.cpp)
if(NOT LIGHTCONE_CUDA)
  target_sources(lightcone_core PRIVATE no_device.cpp)
  return()
endif()

add_library(lightcone_cuda OBJECT cuda_device.cu)
target_include_directories(lightcone_cuda PRIVATE ${PROJECT_SOURCE_DIR}/core/include)
set_target_properties(lightcone_cuda PROPERTIES CUDA_STANDARD 20 POSITION_INDEPENDENT_CODE ON)
if(CMAKE_VERSION VERSION_LESS 3.25.2)  # which first knew nvcc's flag
  set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
  set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
endif()

# Relaxed constexpr lets the card run the CPU's own circuits and soup generator.
target_compile_options(lightcone_cuda PRIVATE --expt-relaxed-constexpr
  $<$<BOOL:${LIGHTCONE_WERROR}>:--Werror=all-warnings>)

# Unless cards are named, the source is compiled once, to PTX that the driver can finish for any card
# from Turing on, and that to machine code for Ampere, Ada and Hopper.
if(NOT CMAKE_CUDA_ARCHITECTURES)
  target_compile_options(lightcone_cuda PRIVATE -arch=compute_75 -code=compute_75,sm_80,sm_90)
endif()

find_package(CUDAToolkit REQUIRED)
target_sources(lightcone_core PRIVATE $<TARGET_OBJECTS:lightcone_cuda>)
target_link_libraries(lightcone_core PRIVATE CUDA::cudart_static)
