#pragma once

// Steps a block in the layout of band_layout.hpp.

#include "core/kernel/simd/band_sweep.hpp"

namespace lightcone {

template <class Isa, class Logic>
class BandStepper {
 public:
  [[gnu::flatten]] static void step(Bands& shared, int generations, const RulePolynomial& rule) {
    const Logic logic(rule);
    BandSweep<Isa>::sweep(shared, 1, generations,
                          [&](const Bands& bands, std::uint8_t* pair, std::int64_t drift, int) {
                            for (std::int64_t at = 0; at < bands.run_bytes; at += sizeof(Vector)) {
                              step_group(logic, pair + at, drift, bands.pitch, bands.run_bytes);
                            }
                          });
  }

 private:
  using Vector = typename Isa::Vector;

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
