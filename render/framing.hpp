#pragma once

#include <optional>

#include "core/simulation.hpp"
#include "render/camera.hpp"

namespace lightcone {

inline constexpr int max_picture_side = 16384;

// The box round all that is drawn, which under a History rule is more than the live cells.
std::optional<Box> extent_of(Simulation& simulation);

// What is worth showing: the whole grid where it is small or well filled, and otherwise the cells.
Box subject_of(const std::optional<Box>& cells, const Topology& topology);

// Whatever is left out is chosen to suit the rest.
struct Framing {
  int width = 0;  // in pixels; both or neither
  int height = 0;
  std::optional<Box> region;   // in place of the subject, and with no margin
  std::optional<double> zoom;  // as a Camera's
};

// Throws a UsageError where a side would be longer than `max_picture_side`.
Camera camera_for(const Box& subject, const Framing& framing);

}  // namespace lightcone
