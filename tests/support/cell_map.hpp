#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <string_view>
#include <utility>

#include "core/pattern/cells.hpp"

namespace lightcone::test {

// The plainest form of a universe: the state of each cell that is not 0, by (x, y).
using CellMap = std::map<std::pair<std::int64_t, std::int64_t>, int>;

CellMap to_map(const Cells& cells);
Cells to_cells(const CellMap& map, int planes = 1);

// Rows of '.' for dead and 'O' for live, with the top left at `corner`.
CellMap drawn(std::initializer_list<std::string_view> rows, Point corner = {});

// Fills `area` at the given density with states from 1 to `states` - 1.
CellMap random_cells(const Rect& area, double density, unsigned seed, int states = 2);

Rect bounds_of(const CellMap& map);

}  // namespace lightcone::test
