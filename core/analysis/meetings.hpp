#pragma once

// When periodic clusters, each carried on along its own straight line, would disturb one another.

#include <optional>
#include <span>

#include "core/analysis/object_book.hpp"

namespace lightcone {

// Times from `first` to `last`. The ends are infinite for two that travel together.
struct Encounter {
  double first;
  double last;
};

// The times at which the two may be close enough to share a neighbour; null where they never are.
std::optional<Encounter> encounter_of(const PlacedCluster& a, const PlacedCluster& b);

// The last time, from 0 on, at which the clusters together step differently than apart: -1 where
// there is none. As soon as it finds one at or after `enough`, it returns that. Those that stand
// still must be known to leave each other alone.
std::int64_t last_meeting(const ShapeRule& rule, std::span<const PlacedCluster> clusters,
                          std::int64_t enough);

}  // namespace lightcone
