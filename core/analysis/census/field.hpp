#pragma once

#include <vector>

#include "core/analysis/shape.hpp"
#include "core/kernel/simd/strip_layout.hpp"

namespace lightcone {

// One plane of cells in the layout of strip_layout.hpp.
class Field {
 public:
  // Cells stay within this, so that a square round any of them lies in the field.
  static constexpr Rect usable = Rect{0, 0, strip_field_side, strip_field_side}.grown(-64);

  Field() : words_(strip_field_words) {}

  std::uint64_t* words() { return words_.data(); }
  const std::uint64_t* words() const { return words_.data(); }

  // The 64 cells from `at` rightwards.
  std::uint64_t row(Point at) const {
    const std::uint64_t* west = &words_[strip_word(at.x, at.y)];
    return (west[0] >> (at.x & 63)) | ((west[strip_pitch] << 1) << (63 - (at.x & 63)));
  }

  void flip_row(Point at, std::uint64_t cells) {
    std::uint64_t* west = &words_[strip_word(at.x, at.y)];
    west[0] ^= cells << (at.x & 63);
    west[strip_pitch] ^= (cells >> 1) >> (63 - (at.x & 63));
  }

  // The area is at most 64 wide.
  bool is_empty(const Rect& area) const {
    std::uint64_t cells = 0;
    for (std::int64_t y = area.y; y < area.bottom(); ++y) cells |= row({area.x, y});
    return (cells & low_bits(area.width)) == 0;
  }

  // These two take in the whole width of each strip that the area touches.
  void clear(const Rect& area);
  Shape shape(const Rect& area) const;

 private:
  std::vector<std::uint64_t> words_;
};

}  // namespace lightcone
