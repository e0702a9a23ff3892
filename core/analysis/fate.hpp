#pragma once

// Follows a pattern on the unbounded plane until its future is plain.

#include "core/analysis/object_book.hpp"
#include "core/simulation.hpp"

namespace lightcone {

struct FateSearch {
  std::int64_t cap = 1'000'000;

  // Also end the search at growth that keeps up. Without it, only the cap ends that.
  bool notice_growth = true;

  // Growth from the start by this many cells, that is still going on, is called explosive.
  std::uint64_t explosive_population = 2'000'000;

  // Give up where something that does not repeat is this far from the start, as replicators soon are.
  std::int64_t farthest_unrest = INT64_MAX;

  std::string_view engine = "auto";
  EngineSetup setup;  // for the pattern's rule
  StopCondition stop;
  std::function<void(std::int64_t)> on_progress;  // hears the generations searched
};

// Times count from the start.
struct Fate {
  enum class Kind { settled, gun, linear_growth, other_growth, unknown, stopped };

  Kind kind = Kind::unknown;

  // Where it has settled, both of which are proven: what is left, and from when.
  std::vector<PlacedCluster> clusters;
  std::int64_t lifespan = 0;

  // Of a gun, or of the population's steps under linear growth.
  std::int64_t growth_period = 0;

  BigInt period() const;  // of all clusters together
};

// The rule is the book's. Throws as Simulation does.
Fate find_fate(const Cells& start, ObjectBook& book, const FateSearch& search);

// The clusters of short period that a pattern has made by an even time, settled or not. Null where
// the search was stopped.
std::optional<std::vector<PlacedCluster>> find_debris(const Cells& start, std::int64_t time, ObjectBook& book,
                                                      const FateSearch& search);

}  // namespace lightcone
