pkg_check_modules(NETTLE REQUIRED IMPORTED_TARGET GLOBAL nettle)
target_link_libraries(lightcone_core PRIVATE PkgConfig::NETTLE)

target_sources(lightcone_core PRIVATE
  analysis.cpp cycle.cpp fate.cpp growth.cpp meetings.cpp object_book.cpp object_code.cpp object_names.cpp
  objects.cpp orbit.cpp partition.cpp probe.cpp rule_range.cpp settling.cpp shape.cpp shape_rule.cpp
  census/census.cpp census/clump.cpp census/field.cpp census/soup_arena.cpp census/soups.cpp)
