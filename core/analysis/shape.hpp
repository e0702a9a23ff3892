#pragma once

// Analysis looks at one small object at a time, in any rule, so it keeps them as plain lists of cells.

#include <cstdint>
#include <vector>

#include "core/engines/progress.hpp"
#include "core/pattern/cells.hpp"
#include "core/rule/rule.hpp"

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

struct ShapeHash {
  std::size_t operator()(const Shape& shape) const;
};

Rect bounds_of(const Shape& shape);
Shape moved(Shape shape, Point by);

// Whether `b` is `a` in another place, or the same one.
bool is_translation(const Shape& a, const Shape& b);

// The eight ways to lay a shape down: bit 0 mirrors x, bit 1 mirrors y, and bit 2 then swaps them.
inline constexpr int orientations = 8;
Point oriented(Point point, int orientation);
Shape oriented(Shape shape, int orientation);

// Calls visit(i, j) for each a[i] and b[j] that are at most `Reach` apart, each way.
template <int Reach, class Visit>
void for_each_close_pair(const Shape& a, const Shape& b, Visit visit) {
  std::array<std::size_t, 2 * Reach + 1> cursors{};  // into b, for each row within reach
  for (std::size_t i = 0; i < a.size(); ++i) {
    std::int64_t y = a[i].at.y - Reach;
    for (std::size_t& first : cursors) {
      while (first < b.size() && b[first] < Cell{{a[i].at.x - Reach, y}}) ++first;
      for (std::size_t j = first; j < b.size() && b[j] < Cell{{a[i].at.x + Reach + 1, y}}; ++j) visit(i, j);
      ++y;
    }
  }
}

// Splits a shape into groups. Cells that share a neighbour are in one group.
std::vector<Shape> groups_of(const Shape& shape);

Cells cells_of(const Shape& shape, int planes = 1);

// Adds the cells of a block, out of order.
void append_block(Shape& shape, ConstBitmap bitmap, const Rect& area, Point at);

// Unwinds a search whose stop condition is met.
struct SearchStopped {};

// A rule applied to shapes. Times count generations from a start, which was odd or even.
class ShapeRule {
 public:
  ShapeRule(Rule rule, bool odd_start);

  const Rule& rule() const { return rule_; }

  // Where the background flashes, only an even number of generations can be a period.
  bool flashes() const { return rule_.family() == Rule::Family::two_state && maps_[0] != maps_[1]; }

  bool is_odd_generation(std::int64_t time) const { return odd_start_ != (time % 2 != 0); }

  // Whether a shape that is laid down in this way behaves the same.
  bool keeps_behaviour(int orientation) const { return ((symmetries_ >> orientation) & 1) != 0; }

  // Sorts cells as an engine holds them, and drops the marks of History rules, which have no effect.
  Shape essence(Shape cells) const;

  // From now on, `next` and `poll` throw SearchStopped once the condition is met.
  void stop_at(const StopCondition& stop) { stop_ = stop; }
  void poll() const {
    if (stop_.met()) throw SearchStopped();
  }

  Shape next(const Shape& shape, std::int64_t time) const;

  // Calls visit(at, states) for each cell that has one of the shape's in its 3x3 square.
  static void for_each_square(const Shape& shape,
                              const std::function<void(Point, const SquareStates&)>& visit);

  // Of a two-state rule: what steps the cells as they are stored at this time.
  const LifeMap& map_at(std::int64_t time) const { return maps_[time & 1]; }

  // The live cells of a square, as LifeMap takes them.
  static unsigned arrangement_of(const SquareStates& states);

 private:
  std::uint8_t essence(std::uint8_t state) const;

  Rule rule_;
  bool odd_start_;
  StopCondition stop_;
  std::array<LifeMap, 2> maps_;  // of a two-state rule, at even and odd times
  unsigned symmetries_ = 1;
};

}  // namespace lightcone
