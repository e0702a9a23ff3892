#pragma once

// A square of 32N x 32N cells in the registers of one warp. Lane l holds rows lN to lN + N - 1, and
// bit b of its word (k, r) is column bN + k of the r-th of them. With N = 4:
//
//     column   0 1 2 3 4 5 6 7 8 ...
//     word k   0 1 2 3 0 1 2 3 0
//     bit b    0 0 0 0 1 1 1 1 2
//
// A word's neighbours are then other registers, as they stand. Only the first and last words of a
// row need a rotation, and only a lane's first and last rows need the next lane.

#include "core/engines/cuda/warp.hpp"
#include "core/kernel/circuit.hpp"

namespace lightcone::gpu {

// Advances `Rows` words that lie one under another. `sums` runs from the row above them to the row below.
template <int Rows, class Logic>
LIGHTCONE_DEVICE void step_column(const Logic& logic, const LineSum<Word>* sums, Word* cells) {
  static_assert(Rows % 2 == 0, "rows share gates in pairs");
  LIGHTCONE_UNROLL
  for (int row = 0; row < Rows; row += 2) {
    cells[row] = logic(sums[row + 1], sums[row + 2], sums[row], cells[row]);
    cells[row + 1] = logic(sums[row + 1], sums[row + 2], sums[row + 3], cells[row + 1]);
  }
}

// Calls body(std::integral_constant<int, index>) for an index from `find_tuned_rule`.
template <int Index = 0, class Body>
constexpr void with_circuit(int index, const Body& body) {
  if constexpr (Index < tuned_rule_count) {
    if (index != Index) return with_circuit<Index + 1>(index, body);
  }
  body(std::integral_constant<int, Index>{});
}

template <int N>
struct RegisterSquare {
  Word words[N * N];

  LIGHTCONE_DEVICE Word& at(int k, int row) { return words[k * N + row]; }

  // Advances the square as a torus. Going a column of words at a time keeps few sums alive.
  template <class Warp, class Logic>
  LIGHTCONE_DEVICE void step(Warp& warp, const Logic& logic) {
    Word west[N];
    Word far_east[N];
    LIGHTCONE_UNROLL
    for (int row = 0; row < N; ++row) {
      west[row] = rotate_right(at(N - 1, row), word_bits - 1);
      far_east[row] = rotate_right(at(0, row), 1);
    }
    LIGHTCONE_UNROLL
    for (int k = 0; k < N; ++k) {
      LineSum<Word> sums[N + 2];
      LIGHTCONE_UNROLL
      for (int row = 0; row < N; ++row) {
        sums[row + 1] = line_sum<Warp>(west[row], at(k, row), k + 1 < N ? at(k + 1, row) : far_east[row]);
        west[row] = at(k, row);
      }
      sums[0] = warp.from_lane(sums[N], warp.lane() - 1);
      sums[N + 1] = warp.from_lane(sums[1], warp.lane() + 1);
      step_column<N>(logic, sums, &at(k, 0));
      // Left alone, the compiler starts on every column at once and runs out of registers.
      if (k % 4 == 3) warp.keep_order();
    }
  }
};

}  // namespace lightcone::gpu
