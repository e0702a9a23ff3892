#pragma once

// Walks a block in the layout of band_layout.hpp, generation after generation, and keeps its edges.

#include "core/kernel/program/routine.hpp"
#include "core/kernel/seams.hpp"
#include "core/kernel/simd/band_layout.hpp"
#include "core/kernel/simd/vector.hpp"

namespace lightcone {

template <class Isa>
class BandSweep {
 public:
  // step_pair(bands, rows, drift, generation) writes the next generation of two rows `drift` bytes
  // away. `planes` is that of the bands, given apart so that it can be a constant.
  template <class StepPair>
  static void sweep(Bands& shared, int planes, int generations, StepPair step_pair) {
    Bands bands = shared;  // a local copy cannot alias the cells, so it stays in registers
    const GhostColumns columns(bands);
    const GhostRows rows(bands);
    const std::int64_t line_pitch = planes == 1 ? bands.pitch : bands.plane_pitch;
    for (std::int64_t line = 0; line < bands.rows * planes; ++line)
      columns.refresh(bands.row(0) + line * line_pitch);
    for (int generation = 0; generation < generations; ++generation) {
      for (int plane = 0; plane < planes; ++plane) rows.refresh(bands, plane, columns);
      if (bands.seams != nullptr) bands.seams->join(shared = bands);
      const std::int64_t advance = (bands.sweep_down ? 2 : -2) * bands.pitch;
      const std::int64_t drift = (bands.sweep_down ? -Bands::drift : Bands::drift) * bands.pitch;
      std::uint8_t* pair = bands.row(bands.sweep_down ? 0 : bands.rows - 2);
      for (std::int64_t done = 0; done < bands.rows; done += 2, pair += advance) {
        step_pair(bands, pair, drift, generation);
        for (int line = 0; line < 2 * planes; ++line) columns.refresh(pair + drift + line * line_pitch);
      }
      bands.first_row += drift;
      bands.sweep_down = !bands.sweep_down;
    }
    shared = bands;
  }

  [[gnu::flatten]] static void run(Bands& bands, int generations, const Routine* const* turns,
                                   std::uint8_t* workspace) {
    sweep(bands, bands.planes, generations,
          [=](const Bands& own, std::uint8_t* pair, std::int64_t drift, int generation) {
            turns[generation % 2]->run(pair, pair + drift, own.run_bytes, workspace);
          });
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

    void refresh(const Bands& bands, int plane, const GhostColumns& columns) const {
      std::uint8_t* const above = bands.row(-1, plane);
      std::uint8_t* const below = bands.row(bands.rows, plane);
      std::uint8_t* const beyond = bands.row(last_row + 1, plane);
      const Vector wrapped(kept);
      const Vector last_band_bit(in_each_byte(1U << last_band));
      for (std::int64_t at = 0; at < 8 * bands.run_bytes; at += sizeof(Vector)) {
        const auto first = load<Vector>(bands.row(0, plane) + at);
        const auto last = load<Vector>(bands.row(last_row, plane) + at);
        const auto bottom = load<Vector>(bands.row(bands.rows - 1, plane) + at);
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
};

}  // namespace lightcone
