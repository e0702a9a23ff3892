target_sources(lightcone_core PRIVATE hensel.cpp life_map.cpp notation.cpp rule.cpp rule_names.cpp topology.cpp)
