#pragma once

#include <optional>
#include <vector>

#include "core/analysis/shape.hpp"

namespace lightcone {

// All the phases of something that, left alone, comes back: in place or moved by `shift`.
struct Orbit {
  std::vector<Shape> phases;
  Point shift;

  std::int64_t period() const { return static_cast<std::int64_t>(phases.size()); }
  bool moves() const { return shift != Point{}; }

  // `time` may be negative.
  Shape at(std::int64_t time) const;
};

// The shape is at an even time. Null where it is not back within `most_period` generations, or
// where its phases together would have more than about ten million cells.
std::optional<Orbit> find_orbit(const ShapeRule& rule, const Shape& shape, std::int64_t most_period);

// Splits an orbit wherever the parts evolve the same alone: a bi-block into two blocks, but not a
// pulsar into its quarters. Each part has its own least period.
std::vector<Orbit> split_into_objects(const ShapeRule& rule, const Orbit& orbit);

}  // namespace lightcone
