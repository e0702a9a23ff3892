#pragma once

#include "core/kernel/logic/netlist.hpp"
#include "core/rule/life_map.hpp"

namespace lightcone {

// A signal for each cell of a 3x3 square.
using SquareSignals = std::array<Signal, square_cells>;

// Builds a small circuit for a map without B0, in a few milliseconds at most. The same map always
// gives the same circuit. An isotropic one starts with gates on each column, and on the right-hand
// two columns and lower two rows, so that a layout can share those between neighbouring cells.
Signal map_logic(const LifeMap& map, const SquareSignals& live);

}  // namespace lightcone
