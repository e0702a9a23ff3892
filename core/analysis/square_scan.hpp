#pragma once

// Reads the 3x3 squares of a shape from top to bottom, at a few nanoseconds each.

#include "core/analysis/shape.hpp"
#include "core/rule/neighbourhood.hpp"

namespace lightcone {

// Calls visit(point), with y never falling, for each point that has one of the cells in its square: up to
// three times.
template <class Visit>
void for_each_nearby_point(const Shape& shape, Visit visit) {
  std::int64_t y = INT64_MIN;
  for (auto first = shape.begin(); first != shape.end(); ++y) {
    y = std::max(y, first->at.y - 1);
    Point done{0, INT64_MIN};
    for (auto cell = first; cell != shape.end() && cell->at.y <= y + 1; ++cell) {
      const std::int64_t left = cell->at.y == done.y ? std::max(done.x, cell->at.x - 1) : cell->at.x - 1;
      done = {cell->at.x + 2, cell->at.y};
      for (std::int64_t x = left; x < done.x; ++x) visit(Point{x, y});
    }
    while (first != shape.end() && first->at.y < y) ++first;
  }
}

// Keeps three rows of a shape spread out, with value_of(i), which is not 0, in the place of its cell i.
template <class Value, class ValueOf>
class SquareScan {
 public:
  SquareScan(const Shape& shape, ValueOf value_of)
      : shape_(shape), value_of_(value_of), room_(bounds_of(shape).grown(2)), rows_(4 * room_.width) {}

  // `at` has a cell in its square, and is not above the point before.
  std::array<Value, square_cells> around(Point at) {
    if (at.y != y_) slide_to(at.y);
    const Value* above = &place({at.x - 1, at.y - 1});
    const Value* beside = &place({at.x - 1, at.y});
    const Value* below = &place({at.x - 1, at.y + 1});
    return {above[0], above[1], above[2], beside[0], beside[1], beside[2], below[0], below[1], below[2]};
  }

 private:
  Value& place(Point at) { return rows_[(at.y & 3) * room_.width + at.x - room_.x]; }

  void slide_to(std::int64_t y) {
    y_ = y;
    for (; first_ < shape_.size() && shape_[first_].at.y < y - 1; ++first_) place(shape_[first_].at) = 0;
    for (end_ = std::max(end_, first_); end_ < shape_.size() && shape_[end_].at.y <= y + 1; ++end_)
      place(shape_[end_].at) = value_of_(end_);
  }

  const Shape& shape_;
  ValueOf value_of_;
  Rect room_;
  std::vector<Value> rows_;
  std::int64_t y_ = INT64_MIN;
  std::size_t first_ = 0;  // the cells that are in the rows
  std::size_t end_ = 0;
};

template <class ValueOf>
SquareScan(const Shape&, ValueOf) -> SquareScan<std::invoke_result_t<ValueOf, std::size_t>, ValueOf>;

inline auto scan_states(const Shape& shape) {
  return SquareScan(shape, [&shape](std::size_t cell) { return shape[cell].state; });
}

}  // namespace lightcone
