target_sources(lightcone_core PRIVATE
  explanation.cpp hensel.cpp life_map.cpp notation.cpp rule.cpp rule_names.cpp topology.cpp
  table/diagram.cpp table/diagram_builder.cpp table/rule_file.cpp table/symmetry.cpp table/table_search.cpp
  table/table_section.cpp table/transition_list.cpp table/tree_section.cpp)
