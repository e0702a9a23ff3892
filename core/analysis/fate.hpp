#pragma once

// Follows a pattern on the unbounded plane until its future is plain.

#include "core/analysis/object_book.hpp"

namespace lightcone {

// No search goes further, or takes a wider pattern.
inline constexpr std::int64_t most_lifespan = std::int64_t{1} << 44;

struct FateSearch {
  std::int64_t cap = 1'000'000;

  // Earlier looks only count the cells. It changes no lifespan.
  std::int64_t first_try = 0;

  // For a search in stages: the generations of the earlier ones, and whether a later one can make up for
  // what this one misses.
  std::int64_t searched_before = 0;
  bool is_last_stage = true;

  // Also end the search at growth that keeps up. Without it, only the cap ends that.
  bool notice_growth = true;

  // A look for linear growth watches this many cells times generations at most.
  std::int64_t growth_effort = 2'000'000'000;

  // Linear growth must hold to four times the age at which it is seen, and to this time.
  std::int64_t growth_holds_until = 0;

  // Growth from the start by this many cells, that is still going on, is called explosive.
  std::int64_t explosive_population = 2'000'000;

  // Give up where something that does not repeat is this far from the start, as replicators soon are.
  std::int64_t farthest_unrest = INT64_MAX;

  std::string_view engine = "auto";
  StopCondition stop;
  std::function<void(std::int64_t)> on_progress;  // hears the generations searched

  // Where the pattern is not found to settle, for whatever reason, hears the furthest cells that the search
  // reached within the cap, and their time.
  std::function<void(Cells, std::int64_t)> on_unsettled;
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
