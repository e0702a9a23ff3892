#pragma once

// Numbers as people type them. Each function throws a UsageError that shows a right form.

#include <chrono>
#include <cstdint>
#include <string_view>

#include "core/base/big_int.hpp"

namespace lightcone::app {

// 10^1000.
BigInt max_count();

// "1000", "1,000", "1_000", "1e6", "2.5e6" or "2^80": an exact whole number up to `max_count()`.
BigInt parse_count(std::string_view text);

// A count, or the negative of one, from `least` to `most`.
std::int64_t parse_integer(std::string_view text, std::int64_t least, std::int64_t most);

// A count below 2^64.
std::uint64_t parse_seed(std::string_view text);

// "0.35" or "35%", from 0 to 1.
double parse_fraction(std::string_view text);

// "30s", "500ms", "2m", "1.5h", "1d" or "1h30m". A bare number is seconds.
std::chrono::nanoseconds parse_duration(std::string_view text);

// "512M", "4G", "4GB" or "4GiB", all in powers of 1,024. A bare number is bytes.
std::uint64_t parse_bytes(std::string_view text);

struct Dimensions {
  std::int64_t width = 0;
  std::int64_t height = 0;
};

// "640x480", or "256" for a square.
Dimensions parse_dimensions(std::string_view text);

}  // namespace lightcone::app
