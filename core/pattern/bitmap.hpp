#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>

#include "core/base/geometry.hpp"

namespace lightcone {

inline constexpr int max_planes = 8;

// Rows of packed cells in someone else's memory. Cell x of a row is bit x % 64 of word x / 64, and
// plane p holds bit p of each cell's state. A view has no size: its users name a Rect, which may
// have negative coordinates where the memory reaches that far.
template <class Word>
struct BasicBitmap {
  Word* words = nullptr;          // the word with cell (0, 0) of plane 0
  std::int64_t row_stride = 1;    // in words
  std::int64_t plane_stride = 0;  // in words
  int planes = 1;

  Word* row(int plane, std::int64_t y) const { return words + plane * plane_stride + y * row_stride; }

  BasicBitmap first_planes(int count) const {
    return {words, row_stride, plane_stride, std::min(planes, count)};
  }

  // The cells of one word of a row whose state is not 0.
  std::uint64_t occupied(std::int64_t word, std::int64_t y) const {
    std::uint64_t bits = row(0, y)[word];
    for (int plane = 1; plane < planes; ++plane) bits |= row(plane, y)[word];
    return bits;
  }

  std::uint8_t state(Point at) const {
    unsigned state = 0;
    for (int plane = 0; plane < planes; ++plane) {
      state |= ((row(plane, at.y)[at.x >> 6] >> (at.x & 63)) & 1U) << plane;
    }
    return static_cast<std::uint8_t>(state);
  }

  void set_state(Point at, unsigned state) const {
    for (int plane = 0; plane < planes; ++plane) {
      Word& word = row(plane, at.y)[at.x >> 6];
      word = (word & ~(Word{1} << (at.x & 63))) | (Word{(state >> plane) & 1U} << (at.x & 63));
    }
  }

  // NOLINTNEXTLINE(google-explicit-constructor): as a pointer converts to a pointer to const
  operator BasicBitmap<const std::uint64_t>() const { return {words, row_stride, plane_stride, planes}; }
};

using Bitmap = BasicBitmap<std::uint64_t>;
using ConstBitmap = BasicBitmap<const std::uint64_t>;

// The lowest `count` bits, for a count from 1 to 64.
constexpr std::uint64_t low_bits(std::int64_t count) { return ~std::uint64_t{0} >> (64 - count); }

// The words that some columns touch, and which bits of the outer two belong to them.
struct WordSpan {
  WordSpan(std::int64_t x, std::int64_t width)
      : first(x >> 6),
        last((x + width - 1) >> 6),
        first_mask(~std::uint64_t{0} << (x & 63)),
        last_mask(low_bits(((x + width - 1) & 63) + 1)) {
    if (first == last) first_mask = last_mask = first_mask & last_mask;
  }

  std::uint64_t mask(std::int64_t word) const {
    return word == first ? first_mask : word == last ? last_mask : ~std::uint64_t{0};
  }

  std::int64_t first;
  std::int64_t last;
  std::uint64_t first_mask;
  std::uint64_t last_mask;
};

// `count` cells (1 to 64) of a row from column x on. Touches only the words that hold them.
inline std::uint64_t read_bits(const std::uint64_t* row, std::int64_t x, std::int64_t count) {
  const std::uint64_t* word = row + (x >> 6);
  const std::int64_t shift = x & 63;
  std::uint64_t bits = word[0] >> shift;
  if (shift + count > 64) bits |= word[1] << (64 - shift);
  return bits & low_bits(count);
}

// Calls visit(point) for each cell of `area` whose state is not 0, in reading order.
template <class Visit>
void for_each_occupied(ConstBitmap bitmap, const Rect& area, Visit visit) {
  const WordSpan span(area.x, area.width);
  for (std::int64_t y = area.y; y < area.bottom(); ++y) {
    for (std::int64_t word = span.first; word <= span.last; ++word) {
      for (std::uint64_t rest = bitmap.occupied(word, y) & span.mask(word); rest != 0; rest &= rest - 1) {
        visit(Point{word * 64 + std::countr_zero(rest), y});
      }
    }
  }
}

// Overwrites the cells from `at` on with those of `area`. The two must not overlap. Planes that
// the source lacks are cleared.
void copy_cells(ConstBitmap source, const Rect& area, Bitmap target, Point at);

void clear_cells(Bitmap bitmap, const Rect& area);

// The cells of `area` whose state is not 0.
std::uint64_t count_cells(ConstBitmap bitmap, const Rect& area);

// The least rectangle round those cells. It searches from the edges inwards, so the time follows
// the empty margin and not the area.
Rect occupied_bounds(ConstBitmap bitmap, const Rect& area);

}  // namespace lightcone
