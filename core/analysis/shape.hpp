#pragma once

// Analysis looks at one object at a time, in any rule, so it keeps them as plain lists of cells.

#include <array>
#include <cstdint>
#include <vector>

#include "core/base/placement.hpp"
#include "core/pattern/cells.hpp"

namespace lightcone {

struct Cell {
  Point at;
  std::uint8_t state = 1;

  friend bool operator==(const Cell&, const Cell&) = default;
  friend bool operator<(const Cell& a, const Cell& b) {
    return a.at.y != b.at.y ? a.at.y < b.at.y : a.at.x < b.at.x;
  }
};

// In reading order.
using Shape = std::vector<Cell>;

void sort_cells(Shape& cells);

// The same wherever the shape lies.
struct ShapeHash {
  std::size_t operator()(const Shape& shape) const;
};

Rect bounds_of(const Shape& shape);
Shape moved(Shape shape, Point by);

// Whether `b` is `a` in another place, or the same one.
bool is_translation(const Shape& a, const Shape& b);

inline constexpr std::array<Orientation, 8> all_orientations = [] {
  std::array<Orientation, 8> all;
  for (unsigned i = 0; i < all.size(); ++i) all[i] = {(i & 1) != 0, (i & 2) != 0, (i & 4) != 0};
  return all;
}();

// Calls visit(i, j) for each a[i] and b[j] that are at most 2 apart each way, and so share a neighbour.
template <class Visit>
void for_each_close_pair(const Shape& a, const Shape& b, Visit visit) {
  std::array<std::size_t, 5> cursors{};  // into b, for each row within reach
  for (std::size_t i = 0; i < a.size(); ++i) {
    std::int64_t y = a[i].at.y - 2;
    for (std::size_t& first : cursors) {
      while (first < b.size() && b[first] < Cell{{a[i].at.x - 2, y}}) ++first;
      for (std::size_t j = first; j < b.size() && b[j] < Cell{{a[i].at.x + 3, y}}; ++j) visit(i, j);
      ++y;
    }
  }
}

// The group of each cell, numbered from 0 in reading order. Cells that share a neighbour are in one group.
std::vector<std::size_t> group_labels(const Shape& shape);

Cells cells_of(const Shape& shape, int planes = 1);

// Adds the cells of a block, out of order.
void append_block(Shape& shape, ConstBitmap bitmap, const Rect& area, Point at);

}  // namespace lightcone
