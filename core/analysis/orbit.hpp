#pragma once

#include <optional>
#include <vector>

#include "core/analysis/shape_rule.hpp"

namespace lightcone {

// The phases of something that, left alone, comes back: in place or moved by a shift. A large orbit keeps
// only some, and steps to the others, so it is quickest to ask for them in order. Times may be negative.
class Orbit {
 public:
  // The shape is at an even time. Null where it is not back within `most_period` generations. The rule
  // must outlive the orbit.
  static std::optional<Orbit> find(const ShapeRule& rule, const Shape& shape, std::int64_t most_period);

  const ShapeRule& rule() const { return *rule_; }
  std::int64_t period() const { return std::ssize(outlines_); }
  Point shift() const { return shift_; }
  bool moves() const { return shift_ != Point{}; }

  // The cells of all the phases together.
  std::int64_t total_cells() const { return total_cells_; }

  const Shape& first() const { return kept_.front(); }

  // For an index below the period. The reference lasts until another phase is asked for.
  const Shape& phase(std::int64_t index) const;

  Shape at(std::int64_t time) const { return moved(phase(index_at(time)), offset_at(time)); }
  Rect bounds_at(std::int64_t time) const { return outlines_[index_at(time)].bounds.moved(offset_at(time)); }
  std::int64_t cells_at(std::int64_t time) const { return outlines_[index_at(time)].cells; }

 private:
  struct Outline {
    Rect bounds;
    std::int64_t cells;
  };

  explicit Orbit(const ShapeRule& rule) : rule_(&rule) {}

  void add_phase(const Shape& shape);
  std::int64_t index_at(std::int64_t time) const { return time - floor_div(time, period()) * period(); }
  Point offset_at(std::int64_t time) const {
    const std::int64_t laps = floor_div(time, period());
    return {shift_.x * laps, shift_.y * laps};
  }

  const ShapeRule* rule_;
  Point shift_;
  std::vector<Outline> outlines_;
  std::int64_t total_cells_ = 0;
  std::vector<Shape> kept_;
  std::int64_t spacing_ = 1;  // of the phases that are kept
  mutable Shape stepped_;
  mutable std::int64_t stepped_index_ = -1;
};

}  // namespace lightcone
