#include "render/rasteriser.hpp"

#include <algorithm>
#include <cmath>

namespace lightcone {
namespace {

constexpr double least_lined_cell = 5.9;  // pixels
constexpr int cells_per_major_line = 10;

struct Inks {
  Inks(const Theme& theme, Colour background, double zoom) {
    // Lines fade in as cells grow.
    const double strength = std::clamp(zoom / 4, 0.5, 1.0);
    const Colour contrast = theme.dark ? 0xB8C4E0 : 0x303848;
    minor_line = mix(background, contrast, 0.07 * strength);
    major_line = mix(background, contrast, 0.16 * strength);
    outside = mix(background, contrast, 0.12);
    edge = theme.accent;
  }

  Colour minor_line;
  Colour major_line;
  Colour outside;
  Colour edge;
};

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

// A line takes the last pixel of each cell.
std::vector<Line> lines_along(int pixels, double start, double size, const BigInt& first_cell) {
  std::vector<Line> lines(pixels, Line::none);
  if (size < least_lined_cell) return lines;
  const auto phase = static_cast<int>(mpz_fdiv_ui(first_cell.get_mpz_t(), cells_per_major_line));
  for (int cell = 1;; ++cell) {
    const std::int64_t last = pixel_after(start + cell * size) - 1;
    if (last >= pixels) return lines;
    if (last >= 0) lines[last] = (phase + cell) % cells_per_major_line == 0 ? Line::major : Line::minor;
  }
}

void fill(const Surface& surface, const Rect& area, Colour colour) {
  const Rect seen = area.intersected({0, 0, surface.width, surface.height});
  for (std::int64_t y = seen.y; y < seen.bottom(); ++y)
    std::fill_n(surface.row(y) + seen.x, seen.width, colour);
}

// A wall is a solid line, and an edge that leads elsewhere is dashed.
void draw_edge(const Topology& topology, const Camera& camera, const Inks& inks, const Surface& surface) {
  if (topology.unbounded()) return;
  constexpr int thickness = 2;
  constexpr int dash = 8;
  const Rect picture{0, 0, surface.width, surface.height};
  const Rect grid = camera.pixels_of(Box::of(topology.bounds()));
  const Rect endless = picture.grown(thickness);
  const Rect& across = topology.width != 0 ? grid : endless;
  const Rect& down = topology.height != 0 ? grid : endless;
  const Rect inside{across.x, down.y, across.width, down.height};
  for (const Rect& strip : frame_between(picture.united(inside), inside)) fill(surface, strip, inks.outside);
  for (const Rect& strip : frame_between(inside.grown(thickness), inside)) {
    const Rect seen = strip.intersected(picture);
    for (std::int64_t y = seen.y; y < seen.bottom(); ++y) {
      for (std::int64_t x = seen.x; x < seen.right(); ++x) {
        const std::int64_t along = strip.width > strip.height ? x - strip.x : y - strip.y;
        if (topology.kind == Topology::Kind::plane || along / dash % 2 == 0) surface.row(y)[x] = inks.edge;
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

void rasterise(const Exposure& exposure, const Rule& rule, const Camera& camera, const Style& style,
               const Surface& surface) {
  const Palette palette = make_palette(*style.theme, rule, exposure.shown);
  const Inks inks(*style.theme, palette[0], camera.zoom());
  const Region& region = exposure.image.region;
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
  const double lined_size = style.grid_lines ? std::exp2(camera.zoom()) : 0;
  const std::vector<Line> row_lines = lines_along(surface.height, line_start.y, lined_size, first_cell.y);
  const std::vector<Line> column_lines = lines_along(surface.width, line_start.x, lined_size, first_cell.x);
  std::vector<std::pair<int, Colour>> lined_columns;
  std::vector<Colour> minor_row(surface.width, inks.minor_line);
  for (int x = 0; x < surface.width; ++x) {
    if (column_lines[x] == Line::major) minor_row[x] = inks.major_line;
    if (column_lines[x] != Line::none) lined_columns.emplace_back(x, minor_row[x]);
  }

  // The surface may be video memory, which is slow to read, so repeated rows come from here.
  std::vector<Colour> cell_row(surface.width, palette[0]);
  std::optional<int> cell_row_shows;
  for (int y = 0; y < surface.height; ++y) {
    if (row_lines[y] == Line::major) {
      std::fill_n(surface.row(y), surface.width, inks.major_line);
      continue;
    }
    if (cell_row_shows != rows[y]) {
      cell_row_shows = rows[y];
      if (has_cells(rows[y])) {
        const std::uint8_t* values = exposure.image.row(rows[y]);
        for (std::int64_t x = left; x < right; ++x) cell_row[x] = palette[values[columns[x]]];
      } else {
        std::ranges::fill(cell_row, palette[0]);
      }
      for (const auto& [x, colour] : lined_columns) cell_row[x] = colour;
    }
    std::ranges::copy(row_lines[y] == Line::minor ? minor_row : cell_row, surface.row(y));
  }
  draw_edge(rule.topology, camera, inks, surface);
}

std::vector<Colour> colours_drawn(Shown shown, const Rule& rule, const Camera& camera, const Style& style) {
  const Palette palette = make_palette(*style.theme, rule, shown);
  const Inks inks(*style.theme, palette[0], camera.zoom());
  std::vector<Colour> colours{palette[0], inks.minor_line, inks.major_line, inks.outside, inks.edge};
  for (const Colour colour : palette) {
    if (std::ranges::find(colours, colour) == colours.end()) colours.push_back(colour);
  }
  return colours;
}

}  // namespace lightcone
