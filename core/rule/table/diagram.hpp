#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/rule/table/transition_list.hpp"

namespace lightcone {

// A table's next state as a walk that asks for one cell at each level. Every walk passes all the
// levels, and those that would go on alike share their nodes.
struct Diagram {
  // An outcome besides the states: the cell stays as it is.
  static constexpr std::uint32_t unchanged = 256;

  struct Level {
    int cell = 0;  // of the 3x3 square

    // For each node and then each state, a node of the next level, or from the last level an outcome.
    std::vector<std::uint32_t> next;

    friend bool operator==(const Level&, const Level&) = default;
  };

  int states = 0;
  std::vector<Level> levels;  // the first has one node

  // Stands in for the levels, which are then empty, where they would be too large.
  std::optional<TransitionList> list;

  std::size_t nodes_in(std::size_t level) const { return levels[level].next.size() / states; }

  std::span<const std::uint32_t> edges_of(std::size_t level, std::size_t node) const {
    return std::span(levels[level].next).subspan(node * states, states);
  }

  // A state that the table lacks counts as its last.
  std::uint8_t next(const SquareStates& cells) const;

  // The states that some neighbours turn this one into.
  StateSet successors(int state) const;

  friend bool operator==(const Diagram&, const Diagram&) = default;
};

}  // namespace lightcone
