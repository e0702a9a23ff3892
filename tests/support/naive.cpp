#include "tests/support/naive.hpp"

#include <vector>

namespace lightcone::test {
namespace {

// One direction of the array that is stepped.
struct Axis {
  Axis(std::int64_t grid_size, std::int64_t first_cell, std::int64_t cells, std::int64_t reach)
      : first(grid_size != 0 ? -(grid_size / 2) : first_cell - reach),
        size(grid_size != 0 ? grid_size : cells + 2 * reach) {}

  std::int64_t first;
  std::int64_t size;
};

// The index of the cell that (x, y) of the array stands for, or -1 past a dead edge. It walks back
// across one edge at a time.
std::int64_t resolve(const Topology& topology, std::int64_t width, std::int64_t height, std::int64_t x,
                     std::int64_t y) {
  using Kind = Topology::Kind;
  const bool past_side = x < 0 || x >= width;
  if (!past_side && y >= 0 && y < height) return y * width + x;
  if (topology.kind == Kind::plane || (past_side ? topology.width : topology.height) == 0) return -1;

  std::int64_t& across = past_side ? x : y;
  std::int64_t& along = past_side ? y : x;
  const bool backwards = across < 0;
  const bool is_odd_edge = topology.odd_sides == past_side;
  if (topology.kind == Kind::sphere) {
    across = backwards ? -1 - across : 2 * width - 1 - across;
    return resolve(topology, width, height, y, x);
  }
  across += (backwards ? 1 : -1) * (past_side ? width : height);
  if (topology.kind == Kind::cross_surface || (topology.kind == Kind::klein_bottle && is_odd_edge)) {
    along = (past_side ? height : width) - 1 - along - topology.shift;
  } else if (is_odd_edge) {
    along += backwards ? -topology.shift : topology.shift;
  }
  return resolve(topology, width, height, x, y);
}

CellMap advance_in_one_array(const CellMap& start, const NaiveRule& rule, const Topology& topology,
                             int generations) {
  const Rect box = bounds_of(start);
  const int radius = rule.radius;
  const Axis across(topology.width, box.x, box.width, radius * generations);
  const Axis down(topology.height, box.y, box.height, radius * generations);
  std::vector<int> cells(across.size * down.size);
  for (const auto& [at, state] : start) {
    cells.at((at.second - down.first) * across.size + at.first - across.first) = state;
  }

  const std::int64_t stride = across.size + 2 * radius;
  std::vector<int> padded(stride * (down.size + 2 * radius));
  std::vector<std::int64_t> sources(padded.size());
  for (std::int64_t i = 0; i < std::ssize(padded); ++i) {
    sources[i] = resolve(topology, across.size, down.size, i % stride - radius, i / stride - radius);
  }
  for (int generation = 0; generation < generations; ++generation) {
    for (std::size_t i = 0; i < padded.size(); ++i) padded[i] = sources[i] < 0 ? 0 : cells[sources[i]];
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

template <class IsLive>
unsigned square_of(const Around& at, IsLive is_live) {
  unsigned cells = 0;
  for (int cell = 0; cell < 9; ++cell) cells |= is_live(at(cell % 3 - 1, cell / 3 - 1)) ? 1U << cell : 0;
  return cells;
}

int next_with_decay(const LifeMap& map, int states, const Around& at) {
  const bool lives = map.next(square_of(at, [](int state) { return state == 1; }));
  if (at(0, 0) == 0) return lives ? 1 : 0;
  return at(0, 0) == 1 && lives ? 1 : (at(0, 0) + 1) % states;
}

int next_with_history(const LifeMap& map, const Around& at) {
  constexpr int when_live[] = {1, 1, 1, 3, 3, 5, 6};
  constexpr int when_dead[] = {0, 2, 2, 4, 4, 4, 6};
  const unsigned boundaries = square_of(at, [](int state) { return state == 6; });
  const bool killed = at(0, 0) % 2 != 0 && (boundaries & neighbours_of(map.neighbourhood())) != 0;
  const bool lives = !killed && map.next(square_of(at, [](int state) { return state % 2 != 0; }));
  return (lives ? when_live : when_dead)[at(0, 0)];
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

CellMap naive_advance(const CellMap& start, const Rule& rule, int generations, int first_generation) {
  const LifeMap& map = rule.map();
  if (rule.family() == Rule::Family::table) {
    const auto next = [&](const Around& at) {
      SquareStates cells{};
      for (int cell = 0; cell < 9; ++cell)
        cells[cell] = static_cast<std::uint8_t>(at(cell % 3 - 1, cell / 3 - 1));
      return rule.next(cells);
    };
    return naive_advance(start, {1, next}, rule.topology, generations);
  }
  if (rule.family() == Rule::Family::history) {
    return naive_advance(start, {1, [&](const Around& at) { return next_with_history(map, at); }},
                         rule.topology, generations);
  }
  if (!map.next(0)) {
    return naive_advance(start,
                         {1, [&](const Around& at) { return next_with_decay(map, rule.states(), at); }},
                         rule.topology, generations);
  }
  // Cells hold their difference from the background, which under B0 changes too.
  CellMap cells = start;
  for (int generation = first_generation; generation < first_generation + generations; ++generation) {
    const bool background = map.next(511) || generation % 2 != 0;
    const bool next_background = map.next(background ? 511 : 0);
    const auto next = [&](const Around& at) {
      return map.next(square_of(at, [&](int state) { return (state != 0) != background; })) !=
             next_background;
    };
    cells = naive_advance(cells, {1, next}, rule.topology, 1);
  }
  return cells;
}

}  // namespace lightcone::test
