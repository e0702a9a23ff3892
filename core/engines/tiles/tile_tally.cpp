#include "core/engines/tiles/tile_tally.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace lightcone {

void TileTally::update(const TileStore& store, int side, int planes, std::span<const std::uint64_t> due,
                       std::uint64_t round) {
  const auto cells_of = [&](TileIndex tile) { return store.bitmap(tile, side).first_planes(planes); };
  counts_.resize(store.index_end());
  const std::span counts(counts_);
  const std::uint64_t last_round = std::exchange(round_, round);
  for (TileIndex tile = 1; tile < counts.size(); ++tile) {
    if (tile >= due.size() || due[tile] >= last_round)
      counts[tile] = static_cast<std::uint16_t>(count_cells(cells_of(tile), TileStore::core));
  }
  population_ = std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});

  // Only the outermost tiles have a say in the bounds.
  Point least{INT64_MAX, INT64_MAX};
  Point most{INT64_MIN, INT64_MIN};
  outer_.clear();
  const auto is_outer = [&](Point at) {
    return at.x <= least.x || at.y <= least.y || at.x >= most.x || at.y >= most.y;
  };
  // The newest tiles tend to lie furthest out.
  for (auto tile = static_cast<TileIndex>(counts.size() - 1); tile > 0; --tile) {
    const Point at = store.position(tile);
    if (!is_outer(at) || counts[tile] == 0) continue;
    least = {std::min(least.x, at.x), std::min(least.y, at.y)};
    most = {std::max(most.x, at.x), std::max(most.y, at.y)};
    outer_.push_back(tile);
  }
  bounds_ = {};
  for (const TileIndex tile : outer_) {
    const Point at = store.position(tile);
    if (!is_outer(at)) continue;
    const Point offset = TileStore::area_of(at).corner() - TileStore::core.corner();
    bounds_ = bounds_.united(occupied_bounds(cells_of(tile), TileStore::core).moved(offset));
  }
}

}  // namespace lightcone
