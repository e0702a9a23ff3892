#include "core/pattern/bitmap.hpp"

#include <bit>
#include <cstring>

// Baseline x86-64 lacks a population count, so the loader picks between two copies.
#if defined(__x86_64__) && !defined(__clang__)
#define LIGHTCONE_WITH_POPCOUNT [[gnu::target_clones("popcnt", "default"), gnu::flatten]]
#else
#define LIGHTCONE_WITH_POPCOUNT
#endif

namespace lightcone {
namespace {

bool row_is_empty(ConstBitmap bitmap, const WordSpan& span, std::int64_t y) {
  std::uint64_t bits = 0;
  for (int plane = 0; plane < bitmap.planes; ++plane) {
    const std::uint64_t* row = bitmap.row(plane, y);
    bits |= (row[span.first] & span.first_mask) | (row[span.last] & span.last_mask);
    if (bits != 0) break;
    for (std::int64_t word = span.first + 1; word < span.last; ++word) bits |= row[word];
  }
  return bits == 0;
}

// Copies `count` cells of each row into one word of the target, which they do not overrun.
void copy_column(ConstBitmap source, const Rect& area, Bitmap target, Point at, int plane) {
  const std::int64_t shift = at.x & 63;
  const std::uint64_t kept = ~(low_bits(area.width) << shift);
  for (std::int64_t y = 0; y < area.height; ++y) {
    std::uint64_t& word = target.row(plane, at.y + y)[at.x >> 6];
    word = (word & kept) | (read_bits(source.row(plane, area.y + y), area.x, area.width) << shift);
  }
}

void copy_whole_words(const std::uint64_t* row, std::int64_t x, std::uint64_t* target, std::int64_t words) {
  const std::uint64_t* source = row + (x >> 6);
  const std::int64_t shift = x & 63;
  if (shift == 0) {
    std::copy_n(source, words, target);
    return;
  }
  for (std::int64_t i = 0; i < words; ++i) target[i] = (source[i] >> shift) | (source[i + 1] << (64 - shift));
}

// For leaves and tiles, whose rows are adjacent words: one pass over them all is quicker than a search.
Rect narrow_bounds(ConstBitmap bitmap, const Rect& area, const WordSpan& span) {
  std::uint64_t columns = 0;
  for (int plane = 0; plane < bitmap.planes; ++plane) {
    const std::uint64_t* rows = bitmap.row(plane, area.y) + span.first;
    for (std::int64_t y = 0; y < area.height; ++y) columns |= rows[y];
  }
  columns &= span.first_mask;
  if (columns == 0) return {};
  std::int64_t top = area.y;
  std::int64_t bottom = area.bottom();
  while ((bitmap.occupied(span.first, top) & columns) == 0) ++top;
  while ((bitmap.occupied(span.first, bottom - 1) & columns) == 0) --bottom;
  return Rect::between(span.first * 64 + std::countr_zero(columns), top,
                       span.first * 64 + 64 - std::countl_zero(columns), bottom);
}

}  // namespace

void copy_cells(ConstBitmap source, const Rect& area, Bitmap target, Point at) {
  if (area.empty()) return;
  const std::int64_t head = std::min(area.width, -at.x & 63);
  const std::int64_t words = (area.width - head) / 64;
  for (int plane = 0; plane < std::min(source.planes, target.planes); ++plane) {
    const auto copy_part_of_word = [&](std::int64_t from, std::int64_t count) {
      if (count == 0) return;
      copy_column(source, {area.x + from, area.y, count, area.height}, target, {at.x + from, at.y}, plane);
    };
    copy_part_of_word(0, head);
    if (words == 1) copy_part_of_word(head, 64);
    for (std::int64_t y = 0; words > 1 && y < area.height; ++y) {
      copy_whole_words(source.row(plane, area.y + y), area.x + head,
                       target.row(plane, at.y + y) + ((at.x + head) >> 6), words);
    }
    copy_part_of_word(head + words * 64, area.width - head - words * 64);
  }
  for (int plane = source.planes; plane < target.planes; ++plane) {
    clear_cells({target.row(plane, 0), target.row_stride}, {at.x, at.y, area.width, area.height});
  }
}

void clear_cells(Bitmap bitmap, const Rect& area) {
  if (area.empty()) return;
  const WordSpan span(area.x, area.width);
  for (int plane = 0; plane < bitmap.planes; ++plane) {
    for (std::int64_t y = area.y; y < area.bottom(); ++y) {
      std::uint64_t* row = bitmap.row(plane, y);
      row[span.first] &= ~span.first_mask;
      row[span.last] &= ~span.last_mask;
      if (span.last > span.first) std::fill(row + span.first + 1, row + span.last, 0);
    }
  }
}

LIGHTCONE_WITH_POPCOUNT std::uint64_t count_cells(ConstBitmap bitmap, const Rect& area) {
  if (area.empty()) return 0;
  const WordSpan span(area.x, area.width);
  std::uint64_t count = 0;
  const auto count_rows = [&](auto cells) {
    for (std::int64_t y = area.y; y < area.bottom(); ++y) {
      count += std::popcount(cells(span.first, y) & span.first_mask);
      if (span.first == span.last) continue;
#pragma GCC unroll 4
      for (std::int64_t word = span.first + 1; word < span.last; ++word)
        count += std::popcount(cells(word, y));
      count += std::popcount(cells(span.last, y) & span.last_mask);
    }
  };
  if (bitmap.planes == 1 && span.first == span.last) {
#pragma GCC unroll 4
    for (std::int64_t y = area.y; y < area.bottom(); ++y)
      count += std::popcount(bitmap.row(0, y)[span.first] & span.first_mask);
  } else if (bitmap.planes == 1) {
    count_rows([&](std::int64_t word, std::int64_t y) { return bitmap.row(0, y)[word]; });
  } else {
    count_rows([&](std::int64_t word, std::int64_t y) { return bitmap.occupied(word, y); });
  }
  return count;
}

Rect occupied_bounds(ConstBitmap bitmap, const Rect& area) {
  if (area.empty()) return {};
  const WordSpan span(area.x, area.width);
  if (bitmap.row_stride == 1 && span.first == span.last) return narrow_bounds(bitmap, area, span);
  std::int64_t top = area.y;
  std::int64_t bottom = area.bottom();
  while (top < bottom && row_is_empty(bitmap, span, top)) ++top;
  if (top == bottom) return {};
  while (row_is_empty(bitmap, span, bottom - 1)) --bottom;

  // Each row is searched only outside the columns that are known to be occupied.
  std::int64_t left = area.right();
  std::int64_t right = area.x;
  for (std::int64_t y = top; y < bottom && (left > area.x || right < area.right()); ++y) {
    for (std::int64_t word = span.first; word * 64 < left; ++word) {
      const std::uint64_t bits = bitmap.occupied(word, y) & span.mask(word);
      if (bits != 0) left = std::min(left, word * 64 + std::countr_zero(bits));
    }
    for (std::int64_t word = span.last; word * 64 + 64 > right; --word) {
      const std::uint64_t bits = bitmap.occupied(word, y) & span.mask(word);
      if (bits != 0) right = std::max(right, word * 64 + 64 - std::countl_zero(bits));
    }
  }
  return Rect::between(left, top, right, bottom);
}

}  // namespace lightcone
