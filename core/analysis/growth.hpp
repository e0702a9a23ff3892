#pragma once

#include "core/analysis/probe.hpp"

namespace lightcone {

// A population that rises by `gain` cells every `period` generations.
struct LinearGrowth {
  std::int64_t period;
  std::int64_t gain;
};

// Watches a fork for `generations`, and gives the least period that holds for all of them, at least
// four times over. This is evidence, not proof.
std::optional<LinearGrowth> find_linear_growth(Probe& probe, std::int64_t generations);

// The period of a gun: one after which all cells are back but for spaceships that are leaving.
// Null for puffers, rakes and the like.
std::optional<std::int64_t> find_gun_period(Probe& probe, const LinearGrowth& growth, ObjectBook& book);

}  // namespace lightcone
