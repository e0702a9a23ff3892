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
