#pragma once

#include <cstdint>

namespace lightcone {

// Mixes every bit of both into every bit of the result, in one multiplication. Zero gives zero.
inline std::uint64_t folded_product(std::uint64_t a, std::uint64_t b) {
  const auto product = static_cast<__uint128_t>(a) * b;
  return static_cast<std::uint64_t>(product >> 64) ^ static_cast<std::uint64_t>(product);
}

// Cheaper, for look-ups that check their key. Only its highest bits are well mixed.
inline std::uint64_t sum_of_products(std::uint64_t a, std::uint64_t b) {
  return a * 0x9E3779B97F4A7C15U + b * 0xD6E8FEB86659FD93U;
}

}  // namespace lightcone
