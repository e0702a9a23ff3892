cmake_minimum_required(VERSION 3.22)
project(lightcone VERSION 0.1.0 DESCRIPTION "A fast, exact Game of Life simulator" LANGUAGES CXX)

option(LIGHTCONE_VIEWER "Build the viewer, which needs SDL2 and Dear ImGui" ON)
option(LIGHTCONE_TESTS "Build the tests" OFF)
option(LIGHTCONE_BENCH "Build lightcone-bench" ON)
option(LIGHTCONE_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow;-Wno-missing-field-initializers>")
if(LIGHTCONE_WERROR)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Werror>)
endif()

include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)

include(core/engines/cuda/find_cuda.cmake)

add_subdirectory(core)
add_subdirectory(patterns)
add_subdirectory(render)
add_subdirectory(apps)

if(LIGHTCONE_BENCH)
  add_subdirectory(bench)
endif()
if(LIGHTCONE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
