#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/rule/neighbourhood.hpp"

namespace lightcone {

using StateSet = std::bitset<256>;

// Searches a table's transitions for the first that matches, 64 at a time. Slower than walking a
// diagram, but its size follows the transitions however they overlap.
class TransitionList {
 public:
  // `cells` is the order of a transition's inputs, the centre first. With `any_order`, a transition
  // matches however its neighbours are arranged.
  TransitionList(int states, std::span<const int> cells, bool any_order)
      : states_(states), cells_(cells.begin(), cells.end()), any_order_(any_order) {}

  // With no result, the cell stays as it is.
  void add(std::span<const StateSet> inputs, std::optional<std::uint8_t> result);

  // A state that the table lacks counts as its last.
  std::uint8_t next(const SquareStates& cells) const;

  // The state itself and the results of its transitions, even of those that earlier ones hide.
  StateSet successors(int state) const;

  friend bool operator==(const TransitionList&, const TransitionList&) = default;

 private:
  using Inputs = std::array<int, square_cells>;

  // Bit n is whether transition 64 * block + n allows the state at that input.
  std::size_t word_for(std::size_t block, std::size_t input, int state) const {
    return (block * cells_.size() + input) * states_ + state;
  }

  std::uint64_t matches_in_order(std::size_t block, const Inputs& inputs) const;
  std::uint64_t matches_in_any_order(std::size_t block, const Inputs& inputs) const;

  int states_;
  std::vector<int> cells_;
  bool any_order_;
  std::vector<std::uint64_t> allowed_;
  std::vector<std::optional<std::uint8_t>> results_;
};

}  // namespace lightcone
