target_sources(lightcone_core PRIVATE
  bitmap.cpp cells.cpp cells_builder.cpp density.cpp orient.cpp pattern.cpp region.cpp soup.cpp
  edit/blend.cpp edit/cut.cpp edit/rewrite.cpp edit/size.cpp)

# A square root that may set errno cannot be vectorised.
set_source_files_properties(density.cpp TARGET_DIRECTORY lightcone_core PROPERTIES COMPILE_OPTIONS -fno-math-errno)
