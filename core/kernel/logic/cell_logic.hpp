#pragma once

#include "core/kernel/logic/netlist.hpp"
#include "core/rule/rule.hpp"

namespace lightcone {

// The circuit that steps one cell. Its input 9p + c is plane p of cell c of the 3x3 square, and
// it has an output for each plane.
struct CellLogic {
  Logic logic;
  bool ternary = false;

  // Whether it gives the same result when it is wired up turned or mirrored.
  bool isotropic = false;

  int planes() const { return static_cast<int>(logic.outputs.size()); }
};

// The rule has no B0.
CellLogic cell_logic(const Rule& rule, bool ternary);

}  // namespace lightcone
