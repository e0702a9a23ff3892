#pragma once

// A grid that one warp steps alone, from one state in memory to another.
//
// Each lane has a band of rows, and its word (k, r) is at index (k * rows + r) * 32 + lane. A torus
// that is exactly a RegisterSquare has that one's columns and is stepped in registers. Any other
// grid has 32 adjacent columns to a word, and is stepped through the cache.

#include "core/engines/cuda/register_square.hpp"

namespace lightcone::gpu {

struct SmallGrid {
  int width;
  int height;
  bool wraps;
  int circuit;  // from `find_tuned_rule`
  RulePolynomial polynomial;

  constexpr int row_words() const { return (width + word_bits - 1) / word_bits; }
  constexpr int rows() const { return (height + lanes - 1) / lanes; }
  constexpr int lane_words() const { return row_words() * rows(); }
  constexpr int words() const { return lane_words() * lanes; }

  constexpr bool in_registers() const {
    return wraps && width == height && (width == 64 || width == 128 || width == 256);
  }

  // Bit b of word k is column first_column(k) + b * stride().
  constexpr int first_column(int k) const { return in_registers() ? k : k * word_bits; }
  constexpr int stride() const { return in_registers() ? row_words() : 1; }

  // `from` and `to` may be one state, if there are two generations or more. `spare` is room for two.
  // Rows past the grid's last are never written.
  template <class Warp>
  LIGHTCONE_DEVICE_CALL void advance(Warp warp, const Word* from, Word* to, Word* spare,
                                     int generations) const {
    with_circuit(circuit, [&](auto index) {
      const RuleLogic<Warp, Word, index.value> logic(polynomial);
      if (!in_registers()) return advance_in_memory(warp, logic, from, to, spare, generations);
      if (width == 64) return advance_in_registers<2>(warp, logic, from, to, generations);
      if (width == 128) return advance_in_registers<4>(warp, logic, from, to, generations);
      advance_in_registers<8>(warp, logic, from, to, generations);
    });
  }

 private:
  template <int N, class Warp, class Logic>
  LIGHTCONE_DEVICE static void advance_in_registers(Warp& warp, const Logic& logic, const Word* from,
                                                    Word* to, int generations) {
    RegisterSquare<N> square;
    LIGHTCONE_UNROLL
    for (int index = 0; index < N * N; ++index) square.words[index] = from[index * lanes + warp.lane()];
    LIGHTCONE_ROLLED
    for (; generations > 0; --generations) square.step(warp, logic);
    LIGHTCONE_UNROLL
    for (int index = 0; index < N * N; ++index) to[index * lanes + warp.lane()] = square.words[index];
  }

  // A row, as an offset within a column of words. The mask is 0 beyond a dead edge.
  struct Row {
    int offset;
    Word mask;
  };

  struct Band {
    int lane;
    int rows;  // that lie within the grid
    Row above;
    Row below;

    constexpr Row row(int index) const { return index < rows ? Row{index * lanes + lane, ~Word{0}} : below; }
  };

  constexpr Row row_at(int y) const {
    const int wrapped = (y + height) % height;
    return {wrapped % rows() * lanes + wrapped / rows(), wraps || y == wrapped ? ~Word{0} : 0};
  }

  template <class Warp, class Logic>
  LIGHTCONE_DEVICE void advance_in_memory(Warp& warp, const Logic& logic, const Word* from, Word* to,
                                          Word* spare, int generations) const {
    const SmallGrid grid = *this;  // in registers, where no store can be taken to change it
    const int top = warp.lane() * rows();
    const int count = std::min(rows(), height - top);
    const Band band{warp.lane(), count, row_at(top - 1), row_at(top + count)};
    LIGHTCONE_ROLLED
    for (; generations > 0; --generations) {
      Word* next = generations == 1 ? to : spare + generations % 2 * grid.words();
      warp.sync();
      LIGHTCONE_ROLLED
      for (int k = 0; k < grid.row_words() && count > 0; ++k)
        grid.step_words<Warp>(logic, band, k, from, next);
      from = next;
    }
    warp.sync();
  }

  // One generation of word k of a lane's rows. Several rows go together, so that their loads overlap.
  template <class Warp, class Logic>
  LIGHTCONE_DEVICE void step_words(const Logic& logic, const Band& band, int k, const Word* from,
                                   Word* to) const {
    constexpr int batch = 4;
    const int column_words = rows() * lanes;
    const int last = row_words() - 1;
    const int last_bit = (width - 1) % word_bits;
    const Word* own = from + k * column_words;
    const Word* west = from + (k > 0 ? k - 1 : last) * column_words;
    const Word* east = from + (k < last ? k + 1 : 0) * column_words;
    const int west_bit = k > 0 ? word_bits - 1 : last_bit;
    const int east_bit = k < last ? word_bits - 1 : last_bit;
    const Word west_mask = k > 0 || wraps ? 1 : 0;
    const Word east_mask = k < last || wraps ? Word{1} << east_bit : 0;

    LineSum<Word> sums[batch + 2];
    Word cells[batch + 2];
    const auto read = [&](int index, Row row) {
      const Word word = cells[index] = own[row.offset] & row.mask;
      sums[index] = line_sum<Warp>(word << 1 | (west[row.offset] >> west_bit & west_mask & row.mask), word,
                                   word >> 1 | (east[row.offset] << east_bit & east_mask & row.mask));
    };
    read(batch, band.above);
    read(batch + 1, band.row(0));
    LIGHTCONE_ROLLED
    for (int first = 0; first < band.rows; first += batch) {
      sums[0] = sums[batch];
      sums[1] = sums[batch + 1];
      cells[1] = cells[batch + 1];
      LIGHTCONE_UNROLL
      for (int row = 1; row <= batch; ++row) read(row + 1, band.row(first + row));
      step_column<batch>(logic, sums, cells + 1);
      LIGHTCONE_UNROLL
      for (int row = 0; row < batch; ++row) {
        if (first + row >= band.rows) break;
        to[k * column_words + (first + row) * lanes + band.lane] = cells[row + 1] & bits_below(east_bit + 1);
      }
    }
  }
};

}  // namespace lightcone::gpu
