#pragma once

// A cell's circuit, wired up to memory for one layout of cells.

#include <vector>

#include "core/kernel/logic/cell_logic.hpp"
#include "core/kernel/simd/band_layout.hpp"
#include "core/kernel/simd/lattice_layout.hpp"

namespace lightcone {

// The body of a loop. Each input is a vector that is loaded from the offset in its label, and each
// output is stored at an offset from another address.
struct Program {
  Logic logic;
  std::vector<std::int32_t> stores;  // for each output

  // Bytes from one turn to the next; 0 for the size of a vector, whatever that is.
  int stride = 0;
};

// Steps a vector of each of some runs and rows of bands in each turn. `runs.x` is the lowest run.
Program band_program(const CellLogic& cell, const Bands& bands, const Rect& runs);

// Steps a slot of a line in each turn, or a pair that shares gates.
Program lattice_program(const CellLogic& cell, const Lattice& lattice, bool in_pairs);

// Steps all planes of a square in each turn. Each lane of a vector holds a band of rows, as in
// square_stepper.hpp, so that neighbouring rows share gates.
Program dealt_square_program(const CellLogic& cell, int vector_bytes);

// Steps one vector of rows in each turn. It reads a row before and after each plane.
Program plain_square_program(const CellLogic& cell);

}  // namespace lightcone
