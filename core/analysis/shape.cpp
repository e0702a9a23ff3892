#include "core/analysis/shape.hpp"

#include <algorithm>
#include <bit>

#include "core/analysis/disjoint_sets.hpp"
#include "core/base/hash.hpp"
#include "core/pattern/cells_builder.hpp"

namespace lightcone {

// Dealing the cells into bands of rows first is several times faster than one sort.
void sort_cells(Shape& cells) {
  if (cells.size() < 128) return std::sort(cells.begin(), cells.end());
  const auto [top, bottom] = std::ranges::minmax(cells, {}, [](const Cell& cell) { return cell.at.y; });
  const int shift = static_cast<int>(std::bit_width((bottom.at.y - top.at.y) / (4 * cells.size())));
  const auto band_of = [shift, first = top.at.y](const Cell& cell) { return (cell.at.y - first) >> shift; };
  std::vector<std::ptrdiff_t> cursors(band_of(bottom) + 2);
  for (const Cell& cell : cells) ++cursors[band_of(cell) + 1];
  std::partial_sum(cursors.begin(), cursors.end(), cursors.begin());
  Shape dealt(cells.size());
  for (const Cell& cell : cells) dealt[cursors[band_of(cell)]++] = cell;
  std::ptrdiff_t first = 0;
  for (const std::ptrdiff_t end : cursors) {
    if (end - first > 1) std::sort(dealt.begin() + first, dealt.begin() + end);
    first = end;
  }
  cells = std::move(dealt);
}

std::size_t ShapeHash::operator()(const Shape& shape) const {
  std::size_t hash = 1;
  for (const Cell& cell : shape)
    hash = folded_product(hash + PointHash()(cell.at - shape.front().at) + cell.state, 0x9E3779B97F4A7C15U);
  return hash;
}

Rect bounds_of(const Shape& shape) {
  if (shape.empty()) return {};
  std::int64_t left = INT64_MAX;
  std::int64_t right = INT64_MIN;
  for (const Cell& cell : shape) {
    left = std::min(left, cell.at.x);
    right = std::max(right, cell.at.x);
  }
  return Rect::between(left, shape.front().at.y, right + 1, shape.back().at.y + 1);
}

Shape moved(Shape shape, Point by) {
  for (Cell& cell : shape) cell.at = cell.at + by;
  return shape;
}

bool is_translation(const Shape& a, const Shape& b) {
  return std::ranges::equal(a, b, [&](const Cell& in_a, const Cell& in_b) {
    return in_a.state == in_b.state && in_a.at - a.front().at == in_b.at - b.front().at;
  });
}

// Joins runs, which are cells of a row that are in one group by themselves, to those of the two rows above.
std::vector<std::size_t> group_labels(const Shape& shape) {
  std::vector<Rect> runs;
  std::vector<std::size_t> labels;
  labels.reserve(shape.size());
  for (const auto& [at, state] : shape) {
    if (runs.empty() || runs.back().y != at.y || runs.back().right() + 1 < at.x)
      runs.push_back({at.x, at.y, 1, 1});
    runs.back().width = at.x + 1 - runs.back().x;
    labels.push_back(runs.size() - 1);
  }
  DisjointSets sets(runs.size());
  for (const std::int64_t up : {1, 2}) {
    std::size_t first = 0;
    for (std::size_t i = 0; i < runs.size(); ++i) {
      const Rect& run = runs[i];
      const std::int64_t y = run.y - up;
      while (runs[first].y < y || (runs[first].y == y && runs[first].right() + 1 < run.x)) ++first;
      for (std::size_t j = first; runs[j].y == y && runs[j].x <= run.right() + 1; ++j) sets.join(i, j);
    }
  }
  const std::vector<std::size_t> group_of_run = sets.labels();
  for (std::size_t& label : labels) label = group_of_run[label];
  return labels;
}

Cells cells_of(const Shape& shape, int planes) {
  CellsBuilder builder(planes);
  for (const auto& [at, state] : shape) {
    builder.leaf({at.x >> leaf_level, at.y >> leaf_level})
        .set_state({at.x & (leaf_side - 1), at.y & (leaf_side - 1)}, state);
  }
  return builder.build();
}

void append_block(Shape& shape, ConstBitmap bitmap, const Rect& area, Point at) {
  for_each_occupied(bitmap, area, [&](Point cell) {
    shape.push_back({cell - area.corner() + at, bitmap.state(cell)});
  });
}

}  // namespace lightcone
