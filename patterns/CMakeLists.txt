# The library carries these files as text, so that their names work wherever it is moved.
# Writes `output`, with an entry of `type` for each file that has the extension.
function(lightcone_embed extension type output)
  file(GLOB files CONFIGURE_DEPENDS *.${extension})
  install(FILES ${files} DESTINATION ${CMAKE_INSTALL_DATADIR}/lightcone/patterns)
  list(TRANSFORM files REPLACE "^.*/|\\.${extension}$" "" OUTPUT_VARIABLE names)
  list(SORT names)
  set(entries "")
  foreach(name IN LISTS names)
    file(READ ${name}.${extension} text)
    string(APPEND entries "${type}{\"${name}\", R\"text(${text})text\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} CONTENT "@entries@" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
endfunction()

lightcone_embed(rle BuiltinPattern builtin_patterns.inc)
lightcone_embed(rule BuiltinTable builtin_tables.inc)
target_include_directories(lightcone_core PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
