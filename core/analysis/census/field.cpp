#include "core/analysis/census/field.hpp"

#include <algorithm>

namespace lightcone {

void Field::clear(const Rect& area) {
  for (std::int64_t x = area.x & ~63; x < area.right(); x += 64)
    std::fill_n(&words_[strip_word(x, area.y)], area.height, 0);
}

Shape Field::shape(const Rect& area) const {
  Shape cells;
  for (std::int64_t x = area.x & ~63; x < area.right(); x += 64) {
    append_block(cells, {&words_[strip_word(x, 0)]}, {0, area.y, 64, area.height}, {x, area.y});
  }
  sort_cells(cells);
  return cells;
}

}  // namespace lightcone
