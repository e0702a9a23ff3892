target_sources(lightcone_core PRIVATE kernel.cpp)
