#pragma once

#include <string>
#include <vector>

#include "core/pattern/cells.hpp"
#include "core/rule/rule.hpp"

namespace lightcone {

// A universe at one moment: what formats read and write, and what engines start from and give
// back. Cheap to copy.
struct Pattern {
  Cells cells;
  Rule rule;
  BigInt generation;

  // Whole lines as RLE has them, such as "#N Acorn" or "#C A methuselah.", without a line end.
  std::vector<std::string> comments;
};

// Where the top left of a pattern of this size lies when nothing gives it a position: centred
// on a bounded grid, and at (0, 0) on the unbounded plane.
Point default_position(const Topology& topology, std::int64_t width, std::int64_t height);

// Throws an InputError where cells lie outside the rule's grid.
void require_within_grid(const Pattern& pattern);

}  // namespace lightcone
