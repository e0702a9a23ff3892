target_sources(lightcone_core PRIVATE headroom.cpp memory.cpp workers.cpp)
