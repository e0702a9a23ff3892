#pragma once

#include <vector>

#include "render/camera.hpp"
#include "render/theme.hpp"
#include "render/trails.hpp"

namespace lightcone {

// Pixels in someone else's memory.
struct Surface {
  Colour* pixels = nullptr;
  int width = 0;
  int height = 0;
  std::int64_t row_stride = 0;

  Colour* row(std::int64_t y) const { return pixels + y * row_stride; }
};

struct Style {
  const Theme* theme = themes().data();
  bool grid_lines = true;  // where cells are large enough

  friend bool operator==(const Style&, const Style&) = default;
};

// Draws cells, grid lines and the edge of the rule's grid on a surface of the camera's size. The
// exposure may have been read for another camera: what it lacks is drawn as empty.
void rasterise(const Exposure& exposure, const Rule& rule, const Camera& camera, const Style& style,
               const Surface& surface);

// The four strips between `inner` and `outer`.
std::array<Rect, 4> frame_between(const Rect& outer, const Rect& inner);

// Every colour that `rasterise` can draw, the most needed first.
std::vector<Colour> colours_drawn(Shown shown, const Rule& rule, const Camera& camera, const Style& style);

}  // namespace lightcone
