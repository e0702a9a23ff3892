#pragma once

// Steps a block in the layout of band_layout.hpp.

#include "core/kernel/simd/band_layout.hpp"
#include "core/kernel/simd/vector.hpp"

namespace lightcone {

template <class Isa, class Logic>
class BandStepper {
 public:
  [[gnu::flatten]] static void step(Bands& shared, int generations, const RulePolynomial& rule) {
    const Logic logic(rule);
    Bands bands = shared;  // a local copy cannot alias the cells, so it stays in registers
    const GhostColumns columns(bands);
    const GhostRows rows(bands);
    for (std::int64_t row = 0; row < bands.rows; ++row) columns.refresh(bands.row(row));
    for (int generation = 0; generation < generations; ++generation) {
      rows.refresh(bands, columns);
      const std::int64_t advance = (bands.sweep_down ? 2 : -2) * bands.pitch;
      const std::int64_t drift = (bands.sweep_down ? -Bands::drift : Bands::drift) * bands.pitch;
      std::uint8_t* pair = bands.row(bands.sweep_down ? 0 : bands.rows - 2);
      for (std::int64_t done = 0; done < bands.rows; done += 2, pair += advance) {
        for (std::int64_t at = 0; at < bands.run_bytes; at += sizeof(Vector)) {
          step_group(logic, pair + at, drift, bands.pitch, bands.run_bytes);
        }
        columns.refresh(pair + drift);
        columns.refresh(pair + drift + bands.pitch);
      }
      bands.first_row += drift;
      bands.sweep_down = !bands.sweep_down;
    }
    shared = bands;
  }

 private:
  using Vector = typename Isa::Vector;

  struct GhostColumns {
    explicit GhostColumns(const Bands& bands)
        : first(bands.column_offset(0)),
          last(bands.column_offset(bands.width - 1)),
          beyond(bands.column_offset(bands.width)),
          kept(bands.wrap_x ? 0xFF : 0) {}

    void refresh(std::uint8_t* row) const {
      row[-1] = row[last] & kept;
      row[beyond] = row[first] & kept;
    }

    std::int64_t first;
    std::int64_t last;
    std::int64_t beyond;
    std::uint8_t kept;
  };

  struct GhostRows {
    explicit GhostRows(const Bands& bands)
        : last_row((bands.height - 1) % bands.rows),
          last_band(static_cast<int>((bands.height - 1) / bands.rows)),
          kept(bands.wrap_y ? in_each_byte(1) : 0) {}

    void refresh(const Bands& bands, const GhostColumns& columns) const {
      std::uint8_t* const above = bands.row(-1);
      std::uint8_t* const below = bands.row(bands.rows);
      std::uint8_t* const beyond = bands.row(last_row + 1);
      const Vector wrapped(kept);
      const Vector last_band_bit(in_each_byte(1U << last_band));
      for (std::int64_t at = 0; at < 8 * bands.run_bytes; at += sizeof(Vector)) {
        const auto first = load<Vector>(bands.row(0) + at);
        const auto last = load<Vector>(bands.row(last_row) + at);
        const auto bottom = load<Vector>(bands.row(bands.rows - 1) + at);
        store(above + at, select(Vector(in_each_byte(1)), (last >> last_band) & wrapped, bottom << 1));
        store(below + at, first >> 1);
        store(beyond + at, select(last_band_bit, (first & wrapped) << last_band, load<Vector>(beyond + at)));
      }
      for (std::uint8_t* row : {above, below, beyond}) columns.refresh(row);
    }

    static Vector select(Vector mask, Vector where_set, Vector elsewhere) {
      return Isa::template gate<gate_table::select>(mask, where_set, elsewhere);
    }

    std::int64_t last_row;
    int last_band;
    std::uint64_t kept;
  };

  // One vector of each of two rows, and the vertical sums round them.
  struct Column {
    Column(const std::uint8_t* at, std::int64_t pitch)
        : cells{load<Vector>(at), load<Vector>(at + pitch)},
          sums{line_sum<Isa>(cells[0], cells[1], load<Vector>(at - pitch)),
               line_sum<Isa>(cells[0], cells[1], load<Vector>(at + 2 * pitch))} {}

    Vector cells[2];
    LineSum<Vector> sums[2];
  };

  // Steps one vector of each run in two rows, in the order of memory: from run 7 down to run 0.
  static void step_group(const Logic& logic, std::uint8_t* at, std::int64_t drift, std::int64_t pitch,
                         std::int64_t run_bytes) {
    const std::uint8_t* const left_of_run_0 = at - 1;
    Column before(at + 7 * run_bytes + 1, pitch);
    Column first(at, pitch);
#pragma GCC unroll 4
    for (int run = 7; run > 0; run -= 2) {
      // Hides the address from the compiler, which would keep all 56 of a group on the stack.
      asm("" : "+r"(at));
      const Column second(at + run_bytes, pitch);
      for (int row = 0; row < 2; ++row) {
        store(at + drift + row * pitch,
              logic(first.sums[row], second.sums[row], before.sums[row], first.cells[row]));
      }
      const Column after(run > 1 ? at + 2 * run_bytes : left_of_run_0, pitch);
      for (int row = 0; row < 2; ++row) {
        store(at + drift + row * pitch + run_bytes,
              logic(first.sums[row], second.sums[row], after.sums[row], second.cells[row]));
      }
      before = second;
      first = after;
      at += 2 * run_bytes;
    }
  }
};

}  // namespace lightcone
