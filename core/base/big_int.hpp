#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <optional>

namespace lightcone {

// Generations, populations and positions have no upper bound. GMP's operators return lazy
// expressions, so never store their result in `auto`.
using BigInt = mpz_class;

static_assert(sizeof(long) == sizeof(std::int64_t), "GMP converts through long");

inline std::optional<std::int64_t> to_int64(const BigInt& value) {
  if (!value.fits_slong_p()) return std::nullopt;
  return value.get_si();
}

inline std::int64_t clamp_to_int64(const BigInt& value, std::int64_t low, std::int64_t high) {
  return value < low ? low : value > high ? high : value.get_si();
}

inline bool is_odd(const BigInt& value) { return mpz_tstbit(value.get_mpz_t(), 0) != 0; }

inline BigInt power_of_two(unsigned long exponent) { return BigInt(1) << exponent; }

}  // namespace lightcone
