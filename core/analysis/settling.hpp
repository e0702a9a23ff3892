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

// For the unbounded plane, in a simulation of its own. Null where the pattern has not settled within
// `cap` generations, or where the stop condition was met first. Otherwise the answer depends on the
// pattern and the cap alone. `on_progress` hears how many generations have been searched. Throws as
// Simulation does.
std::optional<Settling> find_settling(const Pattern& start, const BigInt& cap,
                                      const SimulationOptions& options = {}, const StopCondition& stop = {},
                                      const std::function<void(std::int64_t)>& on_progress = {});

}  // namespace lightcone
