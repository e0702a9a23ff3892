#include "tests/support/cell_map.hpp"

#include <random>

#include "core/pattern/cells_builder.hpp"

namespace lightcone::test {

CellMap to_map(const Cells& cells) {
  CellMap map;
  cells.for_each_block({}, whole_plane, [&](ConstBitmap bitmap, const Rect& area, Point at) {
    for (std::int64_t y = 0; y < area.height; ++y) {
      for (std::int64_t x = 0; x < area.width; ++x) {
        if (const int state = bitmap.state({area.x + x, area.y + y})) map[{at.x + x, at.y + y}] = state;
      }
    }
  });
  return map;
}

Cells to_cells(const CellMap& map, int planes) {
  CellsBuilder builder(planes);
  for (const auto& [at, state] : map) {
    builder.leaf({at.first >> 6, at.second >> 6}).set_state({at.first & 63, at.second & 63}, state);
  }
  return builder.build();
}

CellMap drawn(std::initializer_list<std::string_view> rows, Point corner) {
  CellMap map;
  std::int64_t y = corner.y;
  for (const std::string_view row : rows) {
    std::int64_t x = corner.x;
    for (const char cell : row) {
      if (cell == 'O') map[{x, y}] = 1;
      ++x;
    }
    ++y;
  }
  return map;
}

CellMap random_cells(const Rect& area, double density, unsigned seed, int states) {
  std::mt19937 random(seed);
  CellMap map;
  for (std::int64_t x = area.x; x < area.right(); ++x) {
    for (std::int64_t y = area.y; y < area.bottom(); ++y) {
      if (static_cast<double>(random()) >= density * 4294967296.0) continue;
      map.emplace_hint(map.end(), std::pair(x, y), 1 + static_cast<int>(random() % (states - 1)));
    }
  }
  return map;
}

Rect bounds_of(const CellMap& map) {
  Rect bounds;
  for (const auto& [at, state] : map) bounds = bounds.united({at.first, at.second, 1, 1});
  return bounds;
}

}  // namespace lightcone::test
