#pragma once

#include <span>
#include <vector>

#include "core/engines/tiles/tile_store.hpp"

namespace lightcone {

// The population and bounds of one side of the tiles. It remembers the count of each tile, so that a run
// with frequent reports reads only the tiles that have been awake since the last.
class TileTally {
 public:
  // `due` has for each tile the last round in which it is stepped, and `round` is the next to run.
  // A tile past the end of `due` is always read.
  void update(const TileStore& store, int side, int planes, std::span<const std::uint64_t> due,
              std::uint64_t round);

  std::uint64_t population() const { return population_; }
  const Rect& bounds() const { return bounds_; }

 private:
  std::vector<std::uint16_t> counts_;
  std::vector<TileIndex> outer_;
  std::uint64_t round_ = 0;
  std::uint64_t population_ = 0;
  Rect bounds_;
};

}  // namespace lightcone
