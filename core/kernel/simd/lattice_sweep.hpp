#pragma once

// Walks a grid in the layout of lattice_layout.hpp, generation after generation, and keeps its edges. What
// is not a cell of the grid ends up undefined.

#include "core/kernel/program/routine.hpp"
#include "core/kernel/simd/lattice_layout.hpp"
#include "core/kernel/simd/vector.hpp"

namespace lightcone {

template <class Isa>
class LatticeSweep {
 public:
  // step_line(lattice, from, to, generation) writes the next generation of a line.
  template <class StepLine>
  static void sweep(Lattice& shared, int generations, StepLine step_line) {
    Lattice lattice = shared;  // a local copy cannot alias the cells, so it stays in registers
    const GhostSlots ghost_slots(lattice);
    const GhostLines ghost_lines(lattice);
    for (int generation = 0; generation < generations; ++generation) {
      ghost_slots.refresh(lattice);
      ghost_lines.refresh(lattice);
      for (std::int64_t line = 0; line < lattice.lines; ++line) {
        const std::int64_t start = lattice.offset(line, 0);
        step_line(lattice, lattice.now + start, lattice.next + start, generation);
      }
      std::swap(lattice.now, lattice.next);
    }
    shared = lattice;
  }

  [[gnu::flatten]] static void run(Lattice& lattice, int generations, const Routine* const* turns,
                                   std::uint8_t* workspace) {
    sweep(lattice, generations,
          [=](const Lattice& own, const std::uint64_t* from, std::uint64_t* to, int generation) {
            turns[generation % 2]->run(reinterpret_cast<const std::uint8_t*>(from),
                                       reinterpret_cast<std::uint8_t*>(to), own.slots * sizeof(Vector),
                                       workspace);
          });
  }

 private:
  using Vector = typename Isa::Vector;
  static constexpr std::int64_t lanes = Vector::size;

  static Vector select(Vector mask, Vector where_set, Vector elsewhere) {
    return Isa::template gate<gate_table::select>(mask, where_set, elsewhere);
  }

  static Vector only_lane(std::int64_t lane) {
    std::uint64_t words[lanes] = {};
    words[lane] = ~std::uint64_t{0};
    return load<Vector>(words);
  }

  struct GhostSlots {
    explicit GhostSlots(const Lattice& lattice)
        : last_slot((lattice.width - 1) % lattice.slots * lanes),
          last_lane((lattice.width - 1) / lattice.slots),
          kept(lattice.wraps ? ~std::uint64_t{0} : 0),
          first_lane_mask(only_lane(0)),
          last_lane_mask(only_lane(last_lane)) {}

    void refresh(const Lattice& lattice) const {
      for (std::int64_t line = 0; line < lattice.lines * lattice.planes; ++line) {
        std::uint64_t* const start = lattice.now + lattice.offset(0, 0) + line * lattice.plane_pitch;
        std::uint64_t* const end = start + lattice.slots * lanes;
        std::uint64_t* const beyond = start + last_slot + lanes;
        store(start - lanes, select(first_lane_mask, Vector(start[last_slot + last_lane]) & kept,
                                    from_previous_lane(load<Vector>(end - lanes))));
        store(end, from_next_lane(load<Vector>(start)));
        store(beyond, select(last_lane_mask, Vector(start[0]) & kept, load<Vector>(beyond)));
      }
    }

    std::int64_t last_slot;  // in words
    std::int64_t last_lane;
    Vector kept;
    Vector first_lane_mask;
    Vector last_lane_mask;
  };

  struct GhostLines {
    explicit GhostLines(const Lattice& lattice)
        : last_line((lattice.height - 1) % lattice.lines),
          last_bit(static_cast<int>((lattice.height - 1) / lattice.lines)) {}

    void refresh(const Lattice& lattice) const {
      const auto line = [&](std::int64_t index) { return lattice.now + lattice.offset(index, -1); };
      const Vector kept(std::uint64_t{lattice.wraps ? 1U : 0U});
      const Vector last_bit_mask(std::uint64_t{1} << last_bit);
      if (lattice.wraps && lattice.height % 64 == 0) {
        // The usual case is a rotation, which is one instruction on some processors.
        for (std::int64_t at = 0; at < lattice.pitch; at += lanes) {
          store(line(-1) + at, rotated<1>(load<Vector>(line(last_line) + at)));
          store(line(lattice.lines) + at, rotated<63>(load<Vector>(line(0) + at)));
        }
        return;
      }
      for (std::int64_t at = 0; at < lattice.pitch; at += lanes) {
        const auto first = load<Vector>(line(0) + at);
        const auto last = load<Vector>(line(last_line) + at);
        store(line(-1) + at, (load<Vector>(line(lattice.lines - 1) + at) << 1) | ((last >> last_bit) & kept));
        store(line(lattice.lines) + at, first >> 1);
        std::uint64_t* const beyond = line(last_line + 1) + at;
        store(beyond, select(last_bit_mask, (first & kept) << last_bit, load<Vector>(beyond)));
      }
    }

    template <int Bits>
    static Vector rotated(Vector value) {
      using Register = typename Vector::register_type;
      const auto words = reinterpret_cast<typename CompilerVector<sizeof(Register)>::Type>(Register(value));
      return Vector(reinterpret_cast<Register>(words << Bits | words >> (64 - Bits)));
    }

    std::int64_t last_line;
    int last_bit;
  };
};

}  // namespace lightcone
