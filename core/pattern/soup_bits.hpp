#pragma once

// The random cells of a soup, as a pure function of seed and position, so that any thread or GPU
// makes the same ones. Users rely on a seed for ever: nothing here may change.

#include <cstdint>

namespace lightcone {

class SoupBits {
 public:
  // The density is rounded to a multiple of 2^-32.
  constexpr SoupBits(std::uint64_t seed, double density)
      : key_(mix(seed + golden_ratio)),
        threshold_((static_cast<std::uint64_t>(density * 8589934592.0) + 1) / 2) {}

  // Columns 64 * column to 64 * column + 63 of row y, counted from the soup's top left.
  //
  // Each cell draws a 32-bit number and lives where that is below the threshold. All 64 are
  // compared at once from the top bit down, and bits are drawn only until each cell is decided:
  // one draw at density 0.5, about eight at worst.
  constexpr std::uint64_t word(std::uint64_t column, std::uint64_t y) const {
    if (threshold_ >> 32 != 0) return ~std::uint64_t{0};
    std::uint64_t counter = mix(mix(key_ + y * golden_ratio) + column * golden_ratio);
    std::uint64_t alive = 0;
    std::uint64_t undecided = ~std::uint64_t{0};
    for (auto rest = static_cast<std::uint32_t>(threshold_); rest != 0 && undecided != 0; rest <<= 1) {
      const std::uint64_t draw = mix(counter += golden_ratio);
      const std::uint64_t threshold_bit = 0 - static_cast<std::uint64_t>(rest >> 31);
      alive |= undecided & threshold_bit & ~draw;
      undecided &= ~(draw ^ threshold_bit);
    }
    return alive;
  }

 private:
  static constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15U;

  // The finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
  static constexpr std::uint64_t mix(std::uint64_t z) {
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBU;
    return z ^ (z >> 31);
  }

  std::uint64_t key_;
  std::uint64_t threshold_;
};

}  // namespace lightcone
