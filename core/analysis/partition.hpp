#pragma once

// Cuts a pattern into clusters. It runs on for a while, the watch, and all the cells that it ever has form
// an envelope. Parts of that which share no neighbour evolve apart, and a part that comes back alone within
// the watch is a cluster. So clusters that stand still never meet; moving ones may, later.

#include "core/analysis/object_book.hpp"

namespace lightcone {

// Enough for the periods of nearly all that soups leave, and cheap.
inline constexpr std::int64_t short_watch = 32;

struct Partition {
  // From `time` on, which is that of the cells or a little later, the clusters are the pattern and never
  // meet.
  bool settled = false;
  std::int64_t time = 0;
  std::vector<PlacedCluster> clusters;

  std::optional<Point> unrest;  // a cell of the smallest part that is no cluster
};

// The cells are at the even time `time`. It gives up at the first unrest, and cuts a watch short that
// would take too long, by a measure that depends on the cells alone.
Partition partition(ObjectBook& book, const Shape& cells, std::int64_t time, std::int64_t watch);

// All the clusters that the watch shows, whatever else there is.
std::vector<PlacedCluster> clusters_among(ObjectBook& book, const Shape& cells, std::int64_t time,
                                          std::int64_t watch);

}  // namespace lightcone
