lightcone_add_tests(kernel)

add_test(NAME simd-symbols COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} "-DOBJECTS=$<TARGET_OBJECTS:lightcone_simd>"
  -P ${CMAKE_CURRENT_SOURCE_DIR}/simd_symbols.cmake)
