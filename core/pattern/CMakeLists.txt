target_sources(lightcone_core PRIVATE bitmap.cpp cells.cpp cells_builder.cpp pattern.cpp soup.cpp)
