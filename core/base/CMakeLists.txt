target_sources(lightcone_core PRIVATE memory.cpp workers.cpp)
