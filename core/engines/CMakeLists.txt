find_package(tsl-robin-map REQUIRED)
target_link_libraries(lightcone_core PRIVATE $<BUILD_INTERFACE:tsl::robin_map>)

target_sources(lightcone_core PRIVATE
  engine.cpp flat_engine.cpp sweep.cpp
  cycle_search.cpp state_hash.cpp
  auto/auto_engine.cpp auto/contest.cpp auto/cycle_finder.cpp
  grid/grid_engine.cpp grid/pass_plan.cpp
  hashlife/conversion.cpp hashlife/forest.cpp hashlife/hashlife_engine.cpp hashlife/intern_table.cpp
  hashlife/leaves.cpp hashlife/stepper.cpp hashlife/tally.cpp
  sweep/cpu_sweep.cpp sweep/small_universe.cpp
  tiles/tile_edges.cpp tiles/tile_store.cpp tiles/tile_tally.cpp tiles/tiles_engine.cpp)

add_subdirectory(cuda)
