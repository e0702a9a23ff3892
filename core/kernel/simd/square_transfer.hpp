#pragma once

// Deals the rows of a square so that each lane of a vector takes a band of them, and gathers them again.

#include <bit>

#include "core/kernel/kernel.hpp"
#include "core/kernel/simd/vector.hpp"

namespace lightcone {

template <class Isa>
class SquareTransfer {
 public:
  using Vector = typename Isa::Vector;
  static constexpr int lanes = Vector::size;
  static constexpr int vectors = square_side / lanes;

  template <bool Deal>
  static void load_rows(const Square& square, Vector (&rows)[vectors]) {
#pragma GCC unroll 32
    for (int i = 0; i < vectors; ++i) rows[i] = load<Vector>(&square.rows[i * lanes]);
    if constexpr (Deal) deal_rows<true>(rows);
  }

  template <bool Gather>
  static void store_rows(Vector (&rows)[vectors], Square& square) {
    if constexpr (Gather) deal_rows<false>(rows);
#pragma GCC unroll 32
    for (int i = 0; i < vectors; ++i) store(&square.rows[i * lanes], rows[i]);
  }

  // Deals them or gathers them. `to` may be `from`.
  template <bool Deal>
  [[gnu::flatten]] static void convert(const Square* from, Square* to, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      Vector rows[vectors];
      load_rows<Deal>(from[i], rows);
      store_rows<!Deal>(rows, to[i]);
    }
  }

 private:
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
};

}  // namespace lightcone
