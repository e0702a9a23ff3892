target_sources(lightcone_core PRIVATE rule.cpp topology.cpp)
