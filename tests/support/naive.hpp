#pragma once

// The reference that every kernel and engine must match. It visits one cell at a time, and
// shares no code with them.

#include <functional>

#include "core/rule/rule.hpp"
#include "tests/support/cell_map.hpp"

namespace lightcone::test {

// The states round one cell.
struct Around {
  const int* centre;
  std::int64_t stride;

  int operator()(int dx, int dy) const { return centre[dy * stride + dx]; }
};

struct NaiveRule {
  int radius = 1;
  std::function<int(const Around&)> next;
};

// Time follows the area of the grid, or in an unbounded direction that of the bounding box.
CellMap naive_advance(const CellMap& start, const NaiveRule& rule, const Topology& topology, int generations);
CellMap naive_advance(const CellMap& start, const Rule& rule, int generations, int first_generation = 0);

}  // namespace lightcone::test
