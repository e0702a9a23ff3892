#pragma once

#include <functional>
#include <vector>

#include "core/engines/cycle_search.hpp"
#include "core/simulation.hpp"

namespace lightcone {

// The exact cycle of a pattern on a finite grid, under any rule and on any engine. Every state of a cell
// counts. Where the background flashes so does its phase, and the period is then even.
class CycleHunt {
 public:
  // The simulation holds `start`, or a later generation of it that a hunt reached with this `log`.
  // `on_progress` is as in AdvanceOptions, and `memory` as in the simulation's options: the states that the
  // hunt keeps count against it. Throws a UsageError where the grid is not finite.
  CycleHunt(Simulation& simulation, const Pattern& start, const std::vector<Sighting>& log = {},
            std::function<void()> on_progress = {}, std::uint64_t memory = 0);

  // As CycleSearch::find_cycle, with the cap counted from `start`. Throws as Simulation::advance does.
  CycleSearch::Outcome find(const BigInt& cap, const StopCondition& stop = {});

  std::int64_t period() const { return search_.period(); }
  std::vector<Sighting> log() const { return search_.log(); }

 private:
  std::unique_ptr<Replayable> universe_;
  CycleSearch search_;
};

}  // namespace lightcone
