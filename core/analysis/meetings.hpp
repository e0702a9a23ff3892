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

// They meet at a time if they then step differently together than apart. In both of these, the clusters
// that stand still must be known to leave each other alone.

// At `time` or later. Also true where two are close for too long to be followed.
bool will_meet(std::span<const PlacedCluster> clusters, std::int64_t time);

// From `first` to before `end`, for clusters that will not meet from `end` on.
std::optional<std::int64_t> last_meeting(std::span<const PlacedCluster> clusters, std::int64_t first,
                                         std::int64_t end);

}  // namespace lightcone
