#pragma once

// Steps a 64x64 square, which with AVX-512 stays in 8 registers throughout. Each lane takes a band
// of consecutive rows, so the rows above and below a vector are the vectors before and after it,
// and only the first and last need their lanes moved. Sideways neighbours are plain shifts.

#include "core/kernel/kernel.hpp"
#include "core/kernel/simd/vector.hpp"

namespace lightcone {

template <class Isa, class Logic>
class SquareStepper {
 public:
  [[gnu::flatten]] static void step(Square* squares, std::size_t count, int generations,
                                    const RulePolynomial& rule) {
    const Logic logic(rule);
    for (Square* square = squares; square != squares + count; ++square) {
      Vector rows[vectors];
#pragma GCC unroll 32
      for (int i = 0; i < vectors; ++i) rows[i] = load<Vector>(&square->rows[i * lanes]);
      deal_rows<true>(rows);
      for (int generation = 0; generation < generations; ++generation) step_once(logic, rows);
      deal_rows<false>(rows);
#pragma GCC unroll 32
      for (int i = 0; i < vectors; ++i) store(&square->rows[i * lanes], rows[i]);
    }
  }

 private:
  using Vector = typename Isa::Vector;
  using Sum = LineSum<Vector>;
  static constexpr int lanes = Vector::size;
  static constexpr int vectors = square_side / lanes;

  // From consecutive rows in a vector to consecutive rows in a lane, or back. Each perfect shuffle
  // rotates the bits of a row's position by one place.
  template <bool IntoBands, int Rounds = std::countr_zero(unsigned{lanes})>
  static void deal_rows(Vector (&rows)[vectors]) {
    constexpr int half = vectors / 2;
    Vector dealt[vectors];
#pragma GCC unroll 16
    for (int i = 0; i < half; ++i) {
      if constexpr (IntoBands) {
        dealt[2 * i] = shuffle<0, 1, 2, lanes>(rows[i], rows[i + half]);
        dealt[2 * i + 1] = shuffle<lanes / 2, 1, 2, lanes>(rows[i], rows[i + half]);
      } else {
        dealt[i] = shuffle<0, 2>(rows[2 * i], rows[2 * i + 1]);
        dealt[i + half] = shuffle<1, 2>(rows[2 * i], rows[2 * i + 1]);
      }
    }
#pragma GCC unroll 32
    for (int i = 0; i < vectors; ++i) rows[i] = dealt[i];
    if constexpr (Rounds > 1) deal_rows<IntoBands, Rounds - 1>(rows);
  }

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
