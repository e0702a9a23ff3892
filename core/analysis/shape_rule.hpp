#pragma once

#include "core/analysis/shape.hpp"
#include "core/engines/engine.hpp"
#include "core/rule/rule.hpp"

namespace lightcone {

// Unwinds a search whose stop condition is met.
struct SearchStopped {};

// A rule applied to shapes, by one thread. Times count generations from a start, which was odd or even.
class ShapeRule {
 public:
  // `setup` is for the rule.
  ShapeRule(Rule rule, bool odd_start, EngineSetup setup);

  const Rule& rule() const { return rule_; }
  const EngineSetup& setup() const { return setup_; }

  // Where the background flashes, only an even number of generations can be a period.
  bool flashes() const { return flashes_; }

  bool is_odd_generation(std::int64_t time) const { return odd_start_ != (time % 2 != 0); }

  // The ways to lay a shape down in which it behaves the same.
  const std::vector<Orientation>& symmetries() const { return symmetries_; }

  // Sorts cells as an engine holds them, and drops the marks of History rules, which have no effect.
  Shape essence(Shape cells) const;

  // From now on, `next` and `poll` throw SearchStopped once the condition is met.
  void stop_at(const StopCondition& stop) { stop_ = stop; }
  const StopCondition& stop() const { return stop_; }
  void poll() const {
    if (stop_.met()) throw SearchStopped();
  }

  // Its time follows the cells, and the width of the shape divided by 62.
  Shape next(const Shape& shape, std::int64_t time) const;

  // Whether the centre of the square has a cell in the next generation.
  bool gives_cell(const SquareStates& states, std::int64_t time) const;

  // The live cells of a square, as LifeMap takes them.
  static unsigned arrangement_of(const SquareStates& states) {
    unsigned cells = 0;
    for (int place = 0; place < square_cells; ++place) cells |= (states[place] & 1U) << place;
    return cells;
  }

 private:
  std::uint8_t essence(std::uint8_t state) const;
  void load_band(std::span<const Cell> cells, Point corner) const;
  void read_band(Shape& result, Point corner, std::int64_t rows) const;

  Rule rule_;
  bool odd_start_;
  EngineSetup setup_;
  bool flashes_;
  std::array<LifeMap, 2> maps_;  // of a two-state rule, at even and odd times
  std::vector<Orientation> symmetries_{Orientation{}};
  StopCondition stop_;

  // The band that `next` is at.
  mutable std::vector<std::size_t> columns_;       // those that have squares
  mutable std::vector<std::size_t> first_square_;  // of each column
  mutable std::vector<Square> squares_;
  mutable Pages scratch_;
};

}  // namespace lightcone
