#include "render/rasteriser.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace lightcone {
namespace {

constexpr double least_lined_cell = 5.9;  // pixels
constexpr int cells_per_major_line = 10;

bool has_lines(const Camera& camera, bool grid_lines) {
  return grid_lines && std::exp2(camera.zoom()) >= least_lined_cell;
}

// Cuts one axis of the picture into `count` slots of `size` pixels from `start` on. Gives each
// pixel's slot, or -1.
std::vector<int> slots_along(int pixels, double start, double size, int count) {
  std::vector<int> slots(pixels, -1);
  const auto edge = [&](int slot) {
    return pixel_after(std::clamp(start + slot * size, 0.0, static_cast<double>(pixels)));
  };
  for (int slot = 0; slot < count; ++slot)
    std::fill(slots.data() + edge(slot), slots.data() + edge(slot + 1), slot);
  return slots;
}

enum class Line : std::uint8_t { none, minor, major };

// A line takes the last pixel of each cell. A size of 0 gives none.
std::vector<Line> lines_along(int pixels, double start, double size, const BigInt& first_cell) {
  std::vector<Line> lines(pixels, Line::none);
  if (size == 0) return lines;
  const auto phase = static_cast<int>(mpz_fdiv_ui(first_cell.get_mpz_t(), cells_per_major_line));
  for (int cell = 1;; ++cell) {
    const std::int64_t last = pixel_after(start + cell * size) - 1;
    if (last >= pixels) return lines;
    if (last >= 0) lines[last] = (phase + cell) % cells_per_major_line == 0 ? Line::major : Line::minor;
  }
}

template <class Ink>
void fill(const BasicSurface<Ink>& surface, const Rect& area, Ink ink) {
  const Rect seen = area.intersected({0, 0, surface.width, surface.height});
  for (std::int64_t y = seen.y; y < seen.bottom(); ++y) std::fill_n(surface.row(y) + seen.x, seen.width, ink);
}

// A wall is a solid line, and an edge that leads elsewhere is dashed.
template <class Ink>
void draw_edge(const Topology& topology, const Camera& camera, const Inks<Ink>& inks,
               const BasicSurface<Ink>& surface) {
  if (topology.unbounded()) return;
  constexpr int thickness = 2;
  constexpr int dash = 8;
  const Rect picture{0, 0, surface.width, surface.height};
  const Rect grid = camera.pixels_of(Box::of(topology.bounds()));
  const Rect endless = picture.grown(thickness);
  const Rect& across = topology.width != 0 ? grid : endless;
  const Rect& down = topology.height != 0 ? grid : endless;
  const Rect inside{across.x, down.y, across.width, down.height};
  for (const Rect& strip : frame_between(picture.united(inside), inside))
    fill(surface, strip, inks[outside_ink]);
  for (const Rect& strip : frame_between(inside.grown(thickness), inside)) {
    const Rect seen = strip.intersected(picture);
    for (std::int64_t y = seen.y; y < seen.bottom(); ++y) {
      for (std::int64_t x = seen.x; x < seen.right(); ++x) {
        const std::int64_t along = strip.width > strip.height ? x - strip.x : y - strip.y;
        if (topology.kind == Topology::Kind::plane || along / dash % 2 == 0)
          surface.row(y)[x] = inks[edge_ink];
      }
    }
  }
}

}  // namespace

std::array<Rect, 4> frame_between(const Rect& outer, const Rect& inner) {
  return {Rect::between(outer.x, outer.y, outer.right(), inner.y),
          Rect::between(outer.x, inner.bottom(), outer.right(), outer.bottom()),
          Rect::between(outer.x, inner.y, inner.x, inner.bottom()),
          Rect::between(inner.right(), inner.y, outer.right(), inner.bottom())};
}

Inks<Colour> inks_for(Shown shown, const Rule& rule, const Camera& camera, const Style& style) {
  const Palette palette = make_palette(*style.theme, rule, shown);
  const Colour background = palette[0];
  const Colour contrast = style.theme->dark ? 0xB8C4E0 : 0x303848;
  Inks<Colour> inks;
  inks.fill(background);
  std::ranges::copy(palette, inks.begin());
  if (has_lines(camera, style.grid_lines)) {
    const double strength = std::clamp(camera.zoom() / 4, 0.5, 1.0);  // lines fade in as cells grow
    inks[minor_line_ink] = mix(background, contrast, 0.07 * strength);
    inks[major_line_ink] = mix(background, contrast, 0.16 * strength);
  }
  if (!rule.topology.unbounded()) {
    inks[outside_ink] = mix(background, contrast, 0.12);
    inks[edge_ink] = style.theme->accent;
  }
  return inks;
}

template <class Ink>
void rasterise(const CellImage& image, const Topology& topology, const Camera& camera, bool grid_lines,
               const Inks<Ink>& inks, const BasicSurface<Ink>& surface) {
  const PixelRegion& region = image.region;
  const Pixel start = camera.pixel_of(region.corner);
  const double size = std::exp2(std::min(camera.zoom() + region.scale, 40.0));
  const std::vector<int> columns = slots_along(surface.width, start.x, size, region.width);
  const std::vector<int> rows = slots_along(surface.height, start.y, size, region.height);
  const auto has_cells = [](int slot) { return slot >= 0; };
  const auto first = std::find_if(columns.begin(), columns.end(), has_cells);
  const std::int64_t left = first - columns.begin();
  const std::int64_t right = std::find_if_not(first, columns.end(), has_cells) - columns.begin();

  const BigPoint first_cell = camera.cell_at({});
  const Pixel line_start = camera.pixel_of(first_cell);
  const double lined_size = has_lines(camera, grid_lines) ? std::exp2(camera.zoom()) : 0;
  const std::vector<Line> row_lines = lines_along(surface.height, line_start.y, lined_size, first_cell.y);
  const std::vector<Line> column_lines = lines_along(surface.width, line_start.x, lined_size, first_cell.x);
  std::vector<std::pair<int, Ink>> lined_columns;
  std::vector<Ink> minor_row(surface.width, inks[minor_line_ink]);
  for (int x = 0; x < surface.width; ++x) {
    if (column_lines[x] == Line::major) minor_row[x] = inks[major_line_ink];
    if (column_lines[x] != Line::none) lined_columns.emplace_back(x, minor_row[x]);
  }

  // The surface may be video memory, which is slow to read, so repeated rows come from here.
  std::vector<Ink> cell_row(surface.width, inks[0]);
  std::optional<int> cell_row_shows;
  for (int y = 0; y < surface.height; ++y) {
    if (row_lines[y] == Line::major) {
      std::fill_n(surface.row(y), surface.width, inks[major_line_ink]);
      continue;
    }
    if (cell_row_shows != rows[y]) {
      cell_row_shows = rows[y];
      if (has_cells(rows[y])) {
        const std::uint8_t* values = image.row(rows[y]);
        const int* slots = columns.data();  // or else each byte written would make the compiler fetch them
        Ink* pixels = cell_row.data();
        for (std::int64_t x = left; x < right; ++x) pixels[x] = inks[values[slots[x]]];
      } else {
        std::ranges::fill(cell_row, inks[0]);
      }
      for (const auto& [x, ink] : lined_columns) cell_row[x] = ink;
    }
    std::ranges::copy(row_lines[y] == Line::minor ? minor_row : cell_row, surface.row(y));
  }
  draw_edge(topology, camera, inks, surface);
}

template void rasterise(const CellImage&, const Topology&, const Camera&, bool, const Inks<Rgb>&,
                        const BasicSurface<Rgb>&);
template void rasterise(const CellImage&, const Topology&, const Camera&, bool, const Inks<std::uint8_t>&,
                        const BasicSurface<std::uint8_t>&);

void rasterise(const Exposure& exposure, const Rule& rule, const Camera& camera, const Style& style,
               const Surface& surface) {
  rasterise(exposure.image, rule.topology, camera, style.grid_lines,
            inks_for(exposure.shown, rule, camera, style), surface);
}

}  // namespace lightcone
