find_package(xsimd REQUIRED)

target_sources(lightcone_core PRIVATE
  byte_kernel.cpp catalog.cpp circuit_kernel.cpp kernel.cpp memo_kernel.cpp patch_memo.cpp
  program_kernel.cpp seams.cpp simd.cpp table_walk.cpp word_kernel.cpp
  logic/cell_logic.cpp logic/gate_search.cpp logic/map_logic.cpp logic/netlist.cpp logic/table_logic.cpp
  program/compiled_rule.cpp program/interpreter.cpp program/program.cpp program/registers.cpp)

# One source for each instruction set: see simd/backend.hpp.
add_library(lightcone_simd OBJECT)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  find_package(asmjit REQUIRED)
  target_sources(lightcone_core PRIVATE program/x86_generator.cpp)
  target_link_libraries(lightcone_core PRIVATE asmjit::asmjit)
  target_sources(lightcone_simd PRIVATE simd/sse2.cpp simd/avx2.cpp simd/avx512.cpp)
  set_source_files_properties(simd/avx2.cpp PROPERTIES COMPILE_OPTIONS -mavx2)
  # GCC 12 warns about the undefined inputs of its own AVX-512 intrinsics.
  set_source_files_properties(simd/avx512.cpp PROPERTIES COMPILE_OPTIONS
    "-mavx512f;-mavx512vl;$<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized>;$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>")
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  target_sources(lightcone_simd PRIVATE simd/neon.cpp)
else()
  message(FATAL_ERROR "Lightcone runs on x86-64 and arm64, not on ${CMAKE_SYSTEM_PROCESSOR}")
endif()
if(CMAKE_CXX_FLAGS MATCHES -fsanitize)
  # Checks of undefined behaviour in these unrolled loops take many minutes to compile.
  target_compile_options(lightcone_simd PRIVATE -O1 -g0 -fno-sanitize=undefined -fno-sanitize-address-use-after-scope)
else()
  target_compile_options(lightcone_simd PRIVATE -O3)
endif()
target_link_libraries(lightcone_simd PRIVATE xsimd)
target_sources(lightcone_core PRIVATE $<TARGET_OBJECTS:lightcone_simd>)
