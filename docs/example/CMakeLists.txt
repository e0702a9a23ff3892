cmake_minimum_required(VERSION 3.22)
project(example LANGUAGES CXX)

if(LIGHTCONE_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(lightcone GIT_REPOSITORY ${LIGHTCONE_GIT_URL} GIT_TAG ${LIGHTCONE_GIT_TAG})
  FetchContent_MakeAvailable(lightcone)
else()
  find_package(lightcone REQUIRED)
endif()

add_executable(example main.cpp)
target_link_libraries(example PRIVATE lightcone::core)
