#include "core/analysis/shape.hpp"

#include <algorithm>

#include "core/analysis/disjoint_sets.hpp"
#include "core/pattern/cells_builder.hpp"

namespace lightcone {
namespace {

bool map_is_symmetric(const LifeMap& map, int orientation) {
  for (unsigned cells = 0; cells < arrangements; ++cells) {
    unsigned image = 0;
    for (int cell = 0; cell < square_cells; ++cell) {
      const Point to = oriented(Point{cell % 3 - 1, cell / 3 - 1}, orientation);
      image |= ((cells >> cell) & 1U) << ((to.y + 1) * 3 + to.x + 1);
    }
    if (map.next(cells) != map.next(image)) return false;
  }
  return true;
}

}  // namespace

std::size_t ShapeHash::operator()(const Shape& shape) const {
  std::size_t hash = 0;
  for (const Cell& cell : shape) hash = hash * 0x100000001B3U + PointHash()(cell.at) + cell.state;
  return hash;
}

Rect bounds_of(const Shape& shape) {
  if (shape.empty()) return {};
  const auto [left, right] = std::ranges::minmax(shape, {}, [](const Cell& cell) { return cell.at.x; });
  return Rect::between(left.at.x, shape.front().at.y, right.at.x + 1, shape.back().at.y + 1);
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

Point oriented(Point point, int orientation) {
  const std::int64_t x = (orientation & 1) != 0 ? -point.x : point.x;
  const std::int64_t y = (orientation & 2) != 0 ? -point.y : point.y;
  return (orientation & 4) != 0 ? Point{y, x} : Point{x, y};
}

Shape oriented(Shape shape, int orientation) {
  for (Cell& cell : shape) cell.at = oriented(cell.at, orientation);
  std::sort(shape.begin(), shape.end());
  return shape;
}

std::vector<Shape> groups_of(const Shape& shape) {
  DisjointSets sets(shape.size());
  for_each_close_pair<2>(shape, shape, [&](std::size_t a, std::size_t b) {
    if (b < a) sets.join(a, b);
  });
  std::vector<Shape> groups;
  const std::vector<std::size_t> labels = sets.labels();
  for (std::size_t i = 0; i < shape.size(); ++i) {
    if (labels[i] == groups.size()) groups.emplace_back();
    groups[labels[i]].push_back(shape[i]);
  }
  return groups;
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

ShapeRule::ShapeRule(Rule rule, bool odd_start) : rule_(std::move(rule)), odd_start_(odd_start) {
  if (rule_.family() == Rule::Family::table) return;
  maps_ = {rule_.map().as_stored(odd_start), rule_.map().as_stored(!odd_start)};
  for (int orientation = 1; orientation < orientations; ++orientation) {
    symmetries_ |= (map_is_symmetric(rule_.map(), orientation) ? 1U : 0U) << orientation;
  }
}

std::uint8_t ShapeRule::essence(std::uint8_t state) const {
  return rule_.family() != Rule::Family::history || state == Rule::boundary ? state : state & 1;
}

Shape ShapeRule::essence(Shape cells) const {
  for (Cell& cell : cells) cell.state = essence(cell.state);
  std::erase_if(cells, [](const Cell& cell) { return cell.state == 0; });
  std::sort(cells.begin(), cells.end());
  return cells;
}

Shape ShapeRule::next(const Shape& shape, std::int64_t time) const {
  poll();
  Shape result;
  result.reserve(shape.size() + 8);
  const bool two_state = rule_.family() == Rule::Family::two_state;
  for_each_square(shape, [&](Point at, const SquareStates& states) {
    const std::uint8_t state = two_state
                                   ? static_cast<std::uint8_t>(map_at(time).next(arrangement_of(states)))
                                   : essence(rule_.next(states));
    if (state != 0) result.push_back({at, state});
  });
  return result;
}

// Each of the nine places in the square has a cursor into the shape, and a merge of those nine
// sorted streams gives the squares in reading order.
void ShapeRule::for_each_square(const Shape& shape,
                                const std::function<void(Point, const SquareStates&)>& visit) {
  constexpr Cell none{{0, INT64_MAX}};
  std::array<std::size_t, square_cells> cursors{};
  const auto centre_for = [&](int place) {
    return cursors[place] == shape.size()
               ? none
               : Cell{shape[cursors[place]].at - Point{place % 3 - 1, place / 3 - 1}};
  };
  std::array<Cell, square_cells> centres;
  for (int place = 0; place < square_cells; ++place) centres[place] = centre_for(place);
  while (cursors[0] != shape.size()) {
    const Point at = std::min_element(centres.begin(), centres.end())->at;
    SquareStates states{};
    for (int place = 0; place < square_cells; ++place) {
      if (centres[place].at != at) continue;
      states[place] = shape[cursors[place]++].state;
      centres[place] = centre_for(place);
    }
    visit(at, states);
  }
}

unsigned ShapeRule::arrangement_of(const SquareStates& states) {
  unsigned cells = 0;
  for (int place = 0; place < square_cells; ++place) cells |= (states[place] & 1U) << place;
  return cells;
}

}  // namespace lightcone
