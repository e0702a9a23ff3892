#pragma once

// Steps a grid in the layout of lattice_layout.hpp.

#include "core/kernel/simd/lattice_sweep.hpp"

namespace lightcone {

template <class Isa, class Logic>
class LatticeStepper {
 public:
  [[gnu::flatten]] static void step(Lattice& shared, int generations, const RulePolynomial& rule) {
    const Logic logic(rule);
    LatticeSweep<Isa>::sweep(shared, generations,
                             [&](const Lattice& lattice, const std::uint64_t* from, std::uint64_t* to, int) {
                               step_line(logic, from, to, lattice.slots, lattice.pitch);
                             });
  }

 private:
  using Vector = typename Isa::Vector;
  static constexpr std::int64_t lanes = Vector::size;

  struct Slot {
    Slot(const std::uint64_t* at, std::int64_t pitch)
        : cells(load<Vector>(at)),
          sum(line_sum<Isa>(load<Vector>(at - pitch), cells, load<Vector>(at + pitch))) {}

    Vector cells;
    LineSum<Vector> sum;
  };

  static void step_line(const Logic& logic, const std::uint64_t* from, std::uint64_t* to, std::int64_t slots,
                        std::int64_t pitch) {
    Slot before(from - lanes, pitch);
    Slot first(from, pitch);
    for (std::int64_t at = 0; at < slots * lanes; at += 2 * lanes) {
      const Slot second(from + at + lanes, pitch);
      store(to + at, logic(first.sum, second.sum, before.sum, first.cells));
      const Slot after(from + at + 2 * lanes, pitch);
      store(to + at + lanes, logic(first.sum, second.sum, after.sum, second.cells));
      before = second;
      first = after;
    }
  }
};

}  // namespace lightcone
