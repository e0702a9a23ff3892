#include "render/framing.hpp"

#include <fmt/core.h>

#include <cmath>

#include "lightcone/error.hpp"

namespace lightcone {
namespace {

constexpr int usual_side = 1024;  // pixels
constexpr double usual_zoom = 4;

// Grown to whole pixels, so that no edge of it is cut off.
Box in_whole_pixels(const Box& box, int scale) {
  const BigInt x = box.x >> scale << scale;
  const BigInt y = box.y >> scale << scale;
  return {x, y, -(-(box.x + box.width) >> scale << scale) - x,
          -(-(box.y + box.height) >> scale << scale) - y};
}

}  // namespace

std::optional<Box> extent_of(Simulation& simulation) {
  const bool has_marks = simulation.rule().counted_planes() < simulation.rule().planes();
  return has_marks ? simulation.snapshot().cells.bounding_box() : simulation.bounding_box();
}

Box subject_of(const std::optional<Box>& cells, const Topology& topology) {
  constexpr int small_side = 128;
  if (!topology.finite()) return cells.value_or(Box{0, 0, 1, 1});
  const Rect grid = topology.bounds();
  const bool small = grid.width <= small_side && grid.height <= small_side;
  const bool lost_in_grid =
      cells && !small && (2 * cells->width < grid.width || 2 * cells->height < grid.height);
  return lost_in_grid ? *cells : Box::of(grid);
}

Camera camera_for(const Box& subject, const Framing& framing) {
  const bool sized = framing.width != 0;
  Camera camera(sized ? framing.width : usual_side, sized ? framing.height : usual_side);
  Box box = framing.region.value_or(subject);
  if (framing.zoom) {
    camera.zoom_to(*framing.zoom, {});
  } else if (sized && !framing.region) {
    camera.fit(box, usual_zoom + 1);
  } else {
    camera.zoom_to(crisp_zoom(std::min(camera.zoom_to_hold(box), sized ? Camera::max_zoom : usual_zoom)), {});
  }
  box = in_whole_pixels(box, camera.region().scale);
  camera.centre_on(box);

  Rect pixels{0, 0, framing.width, framing.height};
  if (!sized) {
    const auto margin = static_cast<int>(std::lround(std::clamp(2 * std::exp2(camera.zoom()), 8.0, 256.0)));
    pixels = camera.pixels_of(box).grown(framing.region ? 0 : margin);
  }
  if (std::max(pixels.width, pixels.height) > max_picture_side) {
    throw UsageError(fmt::format("a picture is at most {} pixels a side; use smaller cells or a region",
                                 max_picture_side));
  }
  camera.resize(static_cast<int>(pixels.width), static_cast<int>(pixels.height));
  return camera;
}

}  // namespace lightcone
