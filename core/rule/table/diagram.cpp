#include "core/rule/table/diagram.hpp"

#include <algorithm>

namespace lightcone {

std::uint8_t Diagram::next(const SquareStates& cells) const {
  if (list) return list->next(cells);
  std::uint32_t node = 0;
  for (const Level& level : levels)
    node = level.next[node * states + std::min<int>(cells[level.cell], states - 1)];
  return node == unchanged ? cells[centre_cell] : static_cast<std::uint8_t>(node);
}

namespace {

// With the number of levels known, each walk is a few loads in a row, and many overlap.
template <int Levels>
void step_cells(const Diagram& diagram, const std::uint8_t* cells, std::uint8_t* next_cells,
                std::int64_t stride, std::int64_t width, std::int64_t height) {
  std::array<const std::uint32_t*, Levels> edges{};
  std::array<std::int64_t, Levels> offsets{};
  for (int level = 0; level < Levels; ++level) {
    edges[level] = diagram.levels[level].next.data();
    offsets[level] = (diagram.levels[level].cell / 3 - 1) * stride + diagram.levels[level].cell % 3 - 1;
  }
  const std::uint32_t states = diagram.states;
  for (std::int64_t row = 0; row < height * stride; row += stride) {
    for (std::int64_t at = row; at < row + width; ++at) {
      std::uint32_t node = 0;
      for (int level = 0; level < Levels; ++level) {
        node = edges[level][node * states + std::min<std::uint32_t>(cells[at + offsets[level]], states - 1)];
      }
      next_cells[at] = static_cast<std::uint8_t>(node | (cells[at] & -(node / Diagram::unchanged)));
    }
  }
}

void step_by_list(const TransitionList& list, const std::uint8_t* cells, std::uint8_t* next_cells,
                  std::int64_t stride, std::int64_t width, std::int64_t height) {
  const std::uint8_t in_empty_space = list.next({});
  for (std::int64_t row = 0; row < height * stride; row += stride) {
    for (std::int64_t at = row; at < row + width; ++at) {
      SquareStates square;
      for (int y = 0; y < 3; ++y) std::copy_n(cells + at + (y - 1) * stride - 1, 3, &square[3 * y]);
      next_cells[at] = square == SquareStates{} ? in_empty_space : list.next(square);
    }
  }
}

}  // namespace

void Diagram::step(const std::uint8_t* cells, std::uint8_t* next_cells, std::int64_t stride,
                   std::int64_t width, std::int64_t height) const {
  if (list) return step_by_list(*list, cells, next_cells, stride, width, height);
  constexpr std::array by_levels{step_cells<3>, step_cells<5>, step_cells<7>, step_cells<9>};
  by_levels.at(levels.size() / 2 - 1)(*this, cells, next_cells, stride, width, height);
}

StateSet Diagram::successors(int state) const {
  if (list) return list->successors(state);
  std::vector<bool> reached{true};
  for (std::size_t level = 0; level < levels.size(); ++level) {
    std::vector<bool> below(level + 1 < levels.size() ? nodes_in(level + 1) : unchanged + 1);
    for (std::size_t node = 0; node < reached.size(); ++node) {
      if (!reached[node]) continue;
      const std::span<const std::uint32_t> edges = edges_of(level, node);
      for (const std::uint32_t next : levels[level].cell == centre_cell ? edges.subspan(state, 1) : edges) {
        below[next] = true;
      }
    }
    reached = std::move(below);
  }
  StateSet outcomes;
  for (int outcome = 0; outcome < states; ++outcome) outcomes[outcome] = reached[outcome];
  return reached[unchanged] ? outcomes.set(state) : outcomes;
}

}  // namespace lightcone
