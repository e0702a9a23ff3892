#pragma once

#include <cstdint>

#include "core/pattern/bitmap.hpp"

namespace lightcone {

// Pixels in someone else's memory, each the share of its 2^scale by 2^scale cells that are occupied.
struct DensityMap {
  float* pixels = nullptr;
  std::int64_t row_stride = 0;
  int scale = 1;

  float* row(std::int64_t y) const { return pixels + y * row_stride; }
};

// Adds the cells of `area`, whose corner lies `at` cells from the map's.
void add_density(ConstBitmap bitmap, const Rect& area, Point at, const DensityMap& map);

// Turns densities into the shades of a CellImage, and leaves them 0.
void take_shades(float* densities, std::uint8_t* shades, std::int64_t count);

}  // namespace lightcone
