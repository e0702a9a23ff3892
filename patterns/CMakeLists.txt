file(GLOB files CONFIGURE_DEPENDS *.rle)
install(FILES ${files} DESTINATION ${CMAKE_INSTALL_DATADIR}/lightcone/patterns)

# The library carries the patterns as text, so that their names work wherever it is moved.
list(TRANSFORM files REPLACE "^.*/|\\.rle$" "" OUTPUT_VARIABLE names)
list(SORT names)
set(entries "")
foreach(name IN LISTS names)
  file(READ ${name}.rle text)
  string(APPEND entries "BuiltinPattern{\"${name}\", R\"rle(${text})rle\"},\n")
endforeach()
file(CONFIGURE OUTPUT builtin_patterns.inc CONTENT "@entries@" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
target_include_directories(lightcone_core PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
