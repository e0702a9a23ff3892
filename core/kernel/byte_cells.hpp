#pragma once

// Between bit planes and a byte for each cell, eight cells at a time.

#include "core/pattern/bitmap.hpp"

namespace lightcone {

inline constexpr std::uint64_t lowest_bits = 0x0101010101010101U;

// Bit i of the byte becomes the lowest bit of byte i, and back.
constexpr std::uint64_t spread_bits(std::uint8_t bits) {
  return ((((bits * lowest_bits) & 0x8040201008040201U) + 0x7F * lowest_bits) >> 7) & lowest_bits;
}

constexpr std::uint8_t gather_bits(std::uint64_t bytes) {
  return ((bytes & lowest_bits) * 0x0102040810204080U) >> 56;
}

// The states of the cells from `first` on, whose x is a multiple of 8.
inline std::uint64_t read_eight(ConstBitmap cells, Point first) {
  std::uint64_t states = 0;
  for (int plane = 0; plane < cells.planes; ++plane)
    states |= spread_bits(reinterpret_cast<const std::uint8_t*>(cells.row(plane, first.y))[first.x >> 3])
              << plane;
  return states;
}

inline void write_eight(Bitmap cells, Point first, std::uint64_t states) {
  for (int plane = 0; plane < cells.planes; ++plane)
    reinterpret_cast<std::uint8_t*>(cells.row(plane, first.y))[first.x >> 3] = gather_bits(states >> plane);
}

}  // namespace lightcone
