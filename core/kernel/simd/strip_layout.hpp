#pragma once

#include <cstdint>

namespace lightcone {

// A small field from which a Square can be cut at any place with whole vectors. It is stored as
// strips 64 cells wide, each with a word for each row, so a square is two runs of words and a shift.
inline constexpr std::int64_t strip_field_side = 1024;

// In words. The extra rows keep neighbouring strips out of each other's cache sets.
inline constexpr std::int64_t strip_pitch = strip_field_side + 72;

// A square may start in the last strip, so one more follows it.
inline constexpr std::int64_t strip_field_words = (strip_field_side / 64 + 1) * strip_pitch;

constexpr std::int64_t strip_word(std::int64_t x, std::int64_t y) { return (x >> 6) * strip_pitch + y; }

}  // namespace lightcone
