#pragma once

// The cells of a tree in reading order, for the formats that list them all.

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

#include "core/pattern/cells.hpp"

namespace lightcone {

// Cells of one state, other than 0, side by side.
struct Run {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t length = 0;
  unsigned state = 0;
};

// The bounding box; all zeros where there are no cells. Throws an InputError that names `format`
// where the cells are too many or too far apart to list.
Box listable_box(const Cells& cells, std::string_view format);

// Calls `visit` with some runs at a time, row by row and from left to right, measured from the
// corner of what `listable_box` gave. Each run is as long as it can be.
void for_each_run(const Cells& cells, const Box& box, const std::function<void(std::span<const Run>)>& visit);

}  // namespace lightcone
