#pragma once

// Tells the kinds of growth apart. This is evidence, not proof.

#include "core/analysis/object_book.hpp"
#include "core/analysis/probe.hpp"

namespace lightcone {

// A population that rises by `gain` cells every `period` generations from a start.
struct LinearGrowth {
  std::int64_t period;
  std::int64_t gain;
};

// Watches for `generations` from an even time, and gives the least period that holds for all of them, at
// least three times over.
std::optional<LinearGrowth> find_linear_growth(const ShapeRule& rule, const Probe::Moment& start,
                                               std::int64_t generations);

// The period of a gun: one after which all cells are back, with more spaceships, but for what has nothing
// to do with it. Null for puffers, rakes and the like.
std::optional<std::int64_t> find_gun_period(ObjectBook& book, const Probe::Moment& start,
                                            const LinearGrowth& growth, std::string_view engine);

}  // namespace lightcone
