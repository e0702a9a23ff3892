#pragma once

// Plain rows of cells on the card, as the host and the soup generator have them.

#include "core/engines/cuda/warp.hpp"
#include "core/pattern/soup_bits.hpp"

namespace lightcone::gpu {

// The cells of `area`, laid out as a Bitmap whose (0, 0) is the corner of the area.
struct RowMajor {
  std::uint64_t* words;
  Rect area;

  constexpr std::int64_t stride() const { return (area.width + 63) / 64; }
  constexpr std::int64_t size() const { return stride() * area.height; }

  // Writes the words whose indexes are first, first + 32, ... below `end`.
  constexpr void fill(const SoupBits& soup, std::int64_t first, std::int64_t end) const {
    for (std::int64_t index = first; index < end; index += lanes) {
      words[index] = soup.word(index % stride(), index / stride());
    }
  }

  // Bit b is the cell at column x + b * step of row y, and dead outside the area.
  constexpr Word gather(int x, int y, int step) const {
    if (y < area.y || y >= area.bottom()) return 0;
    const std::uint64_t* row = words + (y - area.y) * stride();
    const auto first = static_cast<int>(x - area.x);
    Word cells = 0;
    for (int bit = 0; bit < word_bits; ++bit) {
      const auto column = static_cast<Word>(first + bit * step);  // huge where negative
      if (column < static_cast<Word>(area.width))
        cells |= static_cast<Word>((row[column / 64] >> column % 64) & 1) << bit;
    }
    return cells;
  }
};

}  // namespace lightcone::gpu
