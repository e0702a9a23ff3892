# Fails where code built for a wider instruction set has a function that the linker could share
# with the rest of the program. See core/kernel/simd/backend.hpp.
foreach(object IN LISTS OBJECTS)
  execute_process(COMMAND ${NM} --defined-only --extern-only ${object} OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
  if(NOT symbols MATCHES "_backend" OR (object MATCHES "avx[^/]*$" AND symbols MATCHES " [WT] "))
    message(FATAL_ERROR "${object} should export its backend and no function:\n${symbols}")
  endif()
endforeach()
