// A shape is stepped in bands of 62 rows, which are cut into columns of the same width. A column that has
// cells, with a rim of one cell, is one of the kernel's squares.

#include "core/analysis/shape_rule.hpp"

#include <algorithm>
#include <bit>

namespace lightcone {
namespace {

constexpr std::int64_t core_side = square_side - 2;
constexpr std::size_t no_square = SIZE_MAX;

}  // namespace

ShapeRule::ShapeRule(Rule rule, bool odd_start, EngineSetup setup)
    : rule_(std::move(rule)), odd_start_(odd_start), setup_(std::move(setup)), flashes_(rule_.flashes()) {
  if (rule_.family() == Rule::Family::table) return;
  maps_ = {rule_.map().as_stored(odd_start), rule_.map().as_stored(!odd_start)};
  std::copy_if(all_orientations.begin() + 1, all_orientations.end(), std::back_inserter(symmetries_),
               [this](Orientation orientation) { return rule_.map().unchanged_by(orientation); });
}

std::uint8_t ShapeRule::essence(std::uint8_t state) const {
  return rule_.family() != Rule::Family::history || state == Rule::boundary ? state : state & 1;
}

Shape ShapeRule::essence(Shape cells) const {
  if (rule_.family() == Rule::Family::history) {
    for (Cell& cell : cells) cell.state = essence(cell.state);
    std::erase_if(cells, [](const Cell& cell) { return cell.state == 0; });
  }
  sort_cells(cells);
  return cells;
}

Shape ShapeRule::next(const Shape& shape, std::int64_t time) const {
  poll();
  Shape result;
  result.reserve(shape.size() + shape.size() / 4 + 8);
  const Rect room = bounds_of(shape).grown(2);
  first_square_.assign(room.width / core_side + 1, no_square);
  Point corner = room.corner();  // of the band's first square
  const auto first_from = [&](std::int64_t y) {
    return std::ranges::partition_point(shape, [y](const Cell& cell) { return cell.at.y < y; });
  };
  for (auto first = shape.begin(); first != shape.end(); first = first_from(corner.y += core_side)) {
    corner.y = std::max(corner.y, first->at.y - 2);
    const std::span band(first, first_from(corner.y + square_side));
    load_band(band, corner);
    setup_.kernel->starting_at(is_odd_generation(time)).step_squares(squares_, 1, scratch_);
    read_band(result, corner, std::min(core_side, band.back().at.y + 1 - corner.y));
    for (const std::size_t column : columns_) first_square_[column] = no_square;
  }
  return result;
}

void ShapeRule::load_band(std::span<const Cell> cells, Point corner) const {
  columns_.clear();
  squares_.clear();
  const auto put = [&](std::size_t column, std::uint64_t x, const Cell& cell) {
    if (first_square_[column] == no_square) {
      first_square_[column] = squares_.size();
      squares_.resize(squares_.size() + setup_.kernel->planes());
      columns_.push_back(column);
    }
    Square* plane = &squares_[first_square_[column]];
    for (unsigned state = cell.state; state != 0; state >>= 1, ++plane)
      plane->rows[cell.at.y - corner.y] |= std::uint64_t{state & 1} << x;
  };
  for (const Cell& cell : cells) {
    const auto x = static_cast<std::uint64_t>(cell.at.x - corner.x);
    put(x / core_side, x % core_side, cell);
    if (x % core_side < 2) put(x / core_side - 1, x % core_side + core_side, cell);
  }
  std::ranges::sort(columns_);
}

void ShapeRule::read_band(Shape& result, Point corner, std::int64_t rows) const {
  const int planes = setup_.kernel->planes();
  for (std::int64_t y = 1; y <= rows; ++y) {
    for (const std::size_t column : columns_) {
      const ConstBitmap square{squares_[first_square_[column]].rows.data(), 1, square_side, planes};
      for (auto rest = square.occupied(0, y) & (low_bits(core_side) << 1); rest != 0; rest &= rest - 1) {
        const Point at{std::countr_zero(rest), y};
        const std::uint8_t state = planes == 1 ? 1 : essence(square.state(at));
        if (state == 0) continue;
        Cell& cell = result.emplace_back();
        cell.at = corner + at + Point{static_cast<std::int64_t>(column) * core_side, 0};
        cell.state = state;
      }
    }
  }
}

bool ShapeRule::gives_cell(const SquareStates& states, std::int64_t time) const {
  return rule_.family() == Rule::Family::two_state ? maps_[time & 1].next(arrangement_of(states))
                                                   : essence(rule_.next(states)) != 0;
}

}  // namespace lightcone
