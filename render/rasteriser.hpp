#pragma once

#include <array>

#include "render/camera.hpp"
#include "render/theme.hpp"
#include "render/trails.hpp"

namespace lightcone {

// Pixels in someone else's memory. An ink is a colour in some encoding, or an index into a table of them.
template <class Ink>
struct BasicSurface {
  Ink* pixels = nullptr;
  int width = 0;
  int height = 0;
  std::int64_t row_stride = 0;

  Ink* row(std::int64_t y) const { return pixels + y * row_stride; }
};

using Surface = BasicSurface<Colour>;

struct Style {
  const Theme* theme = themes().data();
  bool grid_lines = true;  // where cells are large enough

  friend bool operator==(const Style&, const Style&) = default;
};

// Draws cells, grid lines and the edge of the rule's grid on a surface of the camera's size. The
// exposure may have been read for another camera: what it lacks is drawn as empty.
void rasterise(const Exposure& exposure, const Rule& rule, const Camera& camera, const Style& style,
               const Surface& surface);

// All that a picture is drawn with: an ink for each value of a cell's pixel, and then these.
enum InkIndex {
  minor_line_ink = std::tuple_size_v<Palette>,
  major_line_ink,
  outside_ink,
  edge_ink,
  ink_count
};

template <class Ink>
using Inks = std::array<Ink, ink_count>;

// Those that this picture has no use for are the background's.
Inks<Colour> inks_for(Shown shown, const Rule& rule, const Camera& camera, const Style& style);

// As above, with inks that are made once for a whole film, and are Rgbs or bytes.
template <class Ink>
void rasterise(const CellImage& image, const Topology& topology, const Camera& camera, bool grid_lines,
               const Inks<Ink>& inks, const BasicSurface<Ink>& surface);

// The four strips between `inner` and `outer`.
std::array<Rect, 4> frame_between(const Rect& outer, const Rect& inner);

}  // namespace lightcone
