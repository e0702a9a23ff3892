#include "core/pattern/orient.hpp"

#include <algorithm>

namespace lightcone {
namespace {

constexpr int side = 64;

// The left half of every run of 2 x `width` cells.
constexpr std::uint64_t stripes(int width) { return ~std::uint64_t{0} / ((std::uint64_t{1} << width) + 1); }

std::uint64_t mirrored(std::uint64_t row) {
  for (const int width : {1, 2, 4})
    row = ((row & stripes(width)) << width) | ((row >> width) & stripes(width));
  return __builtin_bswap64(row);
}

// Swaps the north-east and south-west quadrants at every scale.
template <int Width = side / 2>
void transpose(std::uint64_t* rows) {
  for (std::uint64_t* top = rows; top != rows + side; top += 2 * Width) {
    for (int y = 0; y < Width; ++y) {
      const std::uint64_t differences = ((top[y] >> Width) ^ top[y + Width]) & stripes(Width);
      top[y] ^= differences << Width;
      top[y + Width] ^= differences;
    }
  }
  if constexpr (Width > 1) transpose<Width / 2>(rows);
}

// Fewer rows than a square's cannot be transposed.
void orient_rows(std::uint64_t* rows, std::int64_t height, Orientation orientation) {
  if (orientation.flip_x) std::transform(rows, rows + height, rows, mirrored);
  if (orientation.flip_y) std::reverse(rows, rows + height);
  if (orientation.transposed) transpose(rows);
}

}  // namespace

void orient_square(std::uint64_t* rows, Orientation orientation) { orient_rows(rows, side, orientation); }

void place_cells(ConstBitmap source, const Placement& placement, Bitmap target) {
  const Rect& area = placement.source;
  if (placement.orientation == Orientation{}) return copy_cells(source, area, target, placement.at);
  std::uint64_t rows[max_planes * side];
  const Bitmap square{rows, 1, side, source.planes};
  for (std::int64_t y = area.y; y < area.bottom(); y += side) {
    const std::int64_t height =
        placement.orientation.transposed ? side : std::min<std::int64_t>(side, area.bottom() - y);
    const Placement in_place{{0, 0, side, height}, {}, placement.orientation};
    for (std::int64_t x = area.x; x < area.right(); x += side) {
      const Rect part = area.intersected({x, y, side, side});
      for (int plane = 0; plane < source.planes; ++plane) std::fill_n(square.row(plane, 0), height, 0);
      copy_cells(source, part, square, {});
      for (int plane = 0; plane < source.planes; ++plane)
        orient_rows(square.row(plane, 0), height, placement.orientation);
      copy_cells(square, in_place.of_source(part.moved({-x, -y})).seen(), target,
                 placement.of_source(part).at);
    }
  }
}

}  // namespace lightcone
