#pragma once

#include "core/base/placement.hpp"
#include "core/pattern/bitmap.hpp"

namespace lightcone {

// Lays down 64 rows of 64 cells in their own place.
void orient_square(std::uint64_t* rows, Orientation orientation);

// As `copy_cells`, with the cells turned or mirrored on the way.
void place_cells(ConstBitmap source, const Placement& placement, Bitmap target);

}  // namespace lightcone
