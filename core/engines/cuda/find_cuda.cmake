# Sets LIGHTCONE_CUDA, unless the user has, by whether there is an nvcc that knows C++20.

if(DEFINED LIGHTCONE_CUDA AND NOT LIGHTCONE_CUDA)
  return()
endif()

if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  set(CMAKE_CUDA_ARCHITECTURES OFF)  # this folder's CMakeLists.txt then chooses
endif()
include(CheckLanguage)
check_language(CUDA)
set(cuda_found OFF)
if(CMAKE_CUDA_COMPILER)
  enable_language(CUDA)
  if(CMAKE_CUDA_COMPILER_ID STREQUAL NVIDIA AND CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
    set(cuda_found ON)
  endif()
endif()

option(LIGHTCONE_CUDA "Build the cuda engine" ${cuda_found})
if(LIGHTCONE_CUDA AND NOT cuda_found)
  message(FATAL_ERROR "LIGHTCONE_CUDA needs nvcc 12 or later. Put it on the PATH, or name it in CUDACXX.")
endif()
message(STATUS "The cuda engine: ${LIGHTCONE_CUDA}")
