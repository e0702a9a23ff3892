#pragma once

#include <cstdint>

namespace lightcone {

// Mixes every bit of both into every bit of the result, in one multiplication. Zero gives zero.
inline std::uint64_t folded_product(std::uint64_t a, std::uint64_t b) {
  const auto product = static_cast<__uint128_t>(a) * b;
  return static_cast<std::uint64_t>(product >> 64) ^ static_cast<std::uint64_t>(product);
}

}  // namespace lightcone
