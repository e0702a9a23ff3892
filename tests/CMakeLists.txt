find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(lightcone_test_support STATIC ${support_sources})
target_link_libraries(lightcone_test_support PUBLIC lightcone::core GTest::gmock GTest::gtest_main rapidcheck)
target_compile_definitions(lightcone_test_support PUBLIC LIGHTCONE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(lightcone_test_support PUBLIC -O1)  # halves the time to build the tests

# Makes the sources of the calling folder one test program, `test-NAME`, linked to the other arguments.
function(lightcone_add_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test-${name} ${sources})
  target_link_libraries(test-${name} PRIVATE lightcone_test_support ${ARGN})
  add_test(NAME ${name} COMMAND test-${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT RC_PARAMS=seed=1 TIMEOUT 600)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
