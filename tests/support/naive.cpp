#include "tests/support/naive.hpp"

#include <vector>

namespace lightcone::test {
namespace {

// One direction of the array that is stepped.
struct Axis {
  Axis(std::int64_t grid_size, bool torus, std::int64_t first_cell, std::int64_t cells, std::int64_t reach)
      : first(grid_size != 0 ? -(grid_size / 2) : first_cell - reach),
        size(grid_size != 0 ? grid_size : cells + 2 * reach),
        wraps(torus && grid_size != 0) {}

  // The index that `index` stands for, or -1 past a dead edge.
  std::int64_t resolve(std::int64_t index) const {
    if (wraps) return (index % size + size) % size;
    return index >= 0 && index < size ? index : -1;
  }

  std::int64_t first;
  std::int64_t size;
  bool wraps;
};

CellMap advance_in_one_array(const CellMap& start, const NaiveRule& rule, const Topology& topology,
                             int generations) {
  const bool torus = topology.kind == Topology::Kind::torus;
  const Rect box = bounds_of(start);
  const int radius = rule.radius;
  const Axis across(topology.width, torus, box.x, box.width, radius * generations);
  const Axis down(topology.height, torus, box.y, box.height, radius * generations);
  std::vector<int> cells(across.size * down.size);
  for (const auto& [at, state] : start) {
    cells.at((at.second - down.first) * across.size + at.first - across.first) = state;
  }

  const std::int64_t stride = across.size + 2 * radius;
  std::vector<int> padded(stride * (down.size + 2 * radius));
  std::vector<std::int64_t> columns(stride);
  for (std::int64_t x = 0; x < stride; ++x) columns[x] = across.resolve(x - radius);
  for (int generation = 0; generation < generations; ++generation) {
    for (std::int64_t y = 0; y < down.size + 2 * radius; ++y) {
      const std::int64_t row = down.resolve(y - radius);
      for (std::int64_t x = 0; x < stride; ++x) {
        padded[y * stride + x] = row < 0 || columns[x] < 0 ? 0 : cells[row * across.size + columns[x]];
      }
    }
    for (std::int64_t y = 0; y < down.size; ++y) {
      for (std::int64_t x = 0; x < across.size; ++x) {
        cells[y * across.size + x] = rule.next({&padded[(y + radius) * stride + x + radius], stride});
      }
    }
  }

  CellMap result;
  for (std::int64_t x = 0; x < across.size; ++x) {
    for (std::int64_t y = 0; y < down.size; ++y) {
      if (const int state = cells[y * across.size + x]) {
        result.emplace_hint(result.end(), std::pair(x + across.first, y + down.first), state);
      }
    }
  }
  return result;
}

}  // namespace

CellMap naive_advance(const CellMap& start, const NaiveRule& rule, const Topology& topology,
                      int generations) {
  // A few generations at a time, so that the array follows the cells on the plane.
  constexpr int slice = 16;
  CellMap cells = start;
  for (; generations > 0; generations -= slice) {
    cells = advance_in_one_array(cells, rule, topology, std::min(generations, slice));
  }
  return cells;
}

CellMap naive_advance(const CellMap& start, const Rule& rule, int generations) {
  const auto next = [&](const Around& at) {
    const int neighbours =
        at(-1, -1) + at(0, -1) + at(1, -1) + at(-1, 0) + at(1, 0) + at(-1, 1) + at(0, 1) + at(1, 1);
    return ((at(0, 0) != 0 ? rule.counts.survival : rule.counts.birth) >> neighbours) & 1;
  };
  return naive_advance(start, {1, next}, rule.topology, generations);
}

}  // namespace lightcone::test
