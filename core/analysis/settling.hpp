#pragma once

#include <optional>

#include "core/simulation.hpp"

namespace lightcone {

struct Settling {
  // Generations from the start to the first from which every object is periodic and none meets
  // another again.
  std::int64_t lifespan = 0;

  BigInt period = 1;  // the least common multiple of the objects' periods
};

struct SettlingSearch {
  // As in FateSearch.
  std::int64_t searched_before = 0;
  bool is_last_stage = true;

  StopCondition stop;
  std::function<void(std::int64_t)> on_progress;  // hears the generations searched

  // Where there is no answer, or an exception, hears the furthest generation that was reached within the cap.
  std::function<void(Pattern)> on_unsettled;
};

// For the unbounded plane, in a simulation of its own. Null where the pattern has not settled within
// `cap` generations, or where the stop condition was met first. Otherwise the answer depends on the
// pattern, the cap and the stage alone. Throws as Simulation does.
std::optional<Settling> find_settling(const Pattern& start, const BigInt& cap,
                                      const SimulationOptions& options = {},
                                      const SettlingSearch& search = {});

}  // namespace lightcone
