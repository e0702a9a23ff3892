#pragma once

// Everything that is compiled once for each instruction set, as a table of plain functions. The
// algorithms are templates in this folder; avx2.cpp and its siblings only instantiate them.
//
// Those files are built with wider instructions than the rest of the program. An ordinary inline
// function that they left out of line could be picked by the linker for baseline code too, so they
// are always optimised, their entry points are flattened, and a test reads their symbols.

#include <cstddef>
#include <cstdint>

#include "core/kernel/circuit.hpp"
#include "core/kernel/kernel.hpp"
#include "core/kernel/simd/band_layout.hpp"
#include "core/kernel/simd/lattice_layout.hpp"
#include "core/kernel/simd/strip_layout.hpp"
#include "core/kernel/simd/tile_layout.hpp"

namespace lightcone {

class Routine;

// The steppers for one circuit.
struct CircuitSteppers {
  void (*step_bands)(Bands& bands, int generations, const RulePolynomial& rule);
  void (*step_squares)(Square* squares, std::size_t count, int generations, const RulePolynomial& rule);
  void (*step_lattice)(Lattice& lattice, int generations, const RulePolynomial& rule);
};

struct SimdBackend {
  const char* name;
  int vector_bytes;
  bool ternary;

  void (*load_bands)(const Block& block, Bands& bands);
  void (*store_bands)(const Bands& bands, const Block& block);

  // By `find_tuned_rule`.
  CircuitSteppers circuits[tuned_rule_count + 1];

  // For circuits that are made at run time. The two routines take turns, a generation each.
  void (*run_on_bands)(Bands& bands, int generations, const Routine* const* turns, std::uint8_t* workspace);
  void (*run_on_lattice)(Lattice& lattice, int generations, const Routine* const* turns,
                         std::uint8_t* workspace);
  void (*deal_squares)(const Square* from, Square* to, std::size_t count);
  void (*gather_squares)(const Square* from, Square* to, std::size_t count);

  // Builds each tile's squares from its own cells and its neighbours'.
  void (*frame_tiles)(const TileBatch& batch, Square* squares);

  // Stores the cores of stepped squares as the tiles' next cells, and reports how those changed.
  void (*commit_tiles)(const TileBatch& batch, const Square* squares, TileChanges* changes);

  // Copies the square with its corner at `at` out of strips.
  void (*read_window)(const std::uint64_t* strips, Point at, Square& square);

  // Writes the `part` of such a square back, and gives the least rectangle round the cells that it
  // changed. Both are in the strips' coordinates.
  Rect (*write_window)(const Square& square, Point at, const Rect& part, std::uint64_t* strips);
};

}  // namespace lightcone
