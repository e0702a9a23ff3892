#pragma once

#include <string>
#include <string_view>

#include "core/rule/birth_survival.hpp"
#include "core/rule/topology.hpp"

namespace lightcone {

// How cells change, and the grid that they are on. The default is Life on the unbounded plane.
struct Rule {
  BirthSurvival counts = conways_life;
  Topology topology;

  // Takes `B3/S23`, `b3s23`, `23/3` or a name such as `HighLife`, with or without a grid suffix.
  // Throws InputError.
  static Rule parse(std::string_view text);

  // The canonical spelling, grid suffix included.
  std::string name() const;

  int states() const { return 2; }

  // Bit planes that hold a state: plane p has bit p of the state's number.
  int planes() const { return 1; }

  friend bool operator==(const Rule&, const Rule&) = default;
};

}  // namespace lightcone
