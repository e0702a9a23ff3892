#pragma once

// Steps a 64x64 square, which with AVX-512 stays in 8 registers throughout. Each lane takes a band
// of consecutive rows, so the rows above and below a vector are the vectors before and after it,
// and only the first and last need their lanes moved. Sideways neighbours are plain shifts.

#include "core/kernel/simd/square_transfer.hpp"

namespace lightcone {

template <class Isa, class Logic>
class SquareStepper {
 public:
  [[gnu::flatten]] static void step(Square* squares, std::size_t count, int generations,
                                    const RulePolynomial& rule) {
    const Logic logic(rule);
    for (Square* square = squares; square != squares + count; ++square) {
      Vector rows[vectors];
      Transfer::template load_rows<true>(*square, rows);
      for (int generation = 0; generation < generations; ++generation) step_once(logic, rows);
      Transfer::template store_rows<true>(rows, *square);
    }
  }

 private:
  using Vector = typename Isa::Vector;
  using Sum = LineSum<Vector>;
  using Transfer = SquareTransfer<Isa>;
  static constexpr int vectors = Transfer::vectors;

  static Sum row_sum(Vector row) { return line_sum<Isa>(row + row, row >> 1, row); }

  static void step_once(const Logic& logic, Vector (&rows)[vectors]) {
    const Sum top = row_sum(rows[0]);
    const Sum bottom = row_sum(rows[vectors - 1]);
    Sum before{from_previous_lane(bottom.ones), from_previous_lane(bottom.twos)};
    Sum first = top;
#pragma GCC unroll 16
    for (int i = 0; i < vectors; i += 2) {
      const bool last_pair = i + 2 == vectors;
      const Sum second = last_pair ? bottom : row_sum(rows[i + 1]);
      const Sum after = last_pair ? Sum{from_next_lane(top.ones), from_next_lane(top.twos)}
                                  : row_sum(rows[(i + 2) % vectors]);
      rows[i] = logic(first, second, before, rows[i]);
      rows[i + 1] = logic(first, second, after, rows[i + 1]);
      before = second;
      first = after;
    }
  }
};

}  // namespace lightcone
