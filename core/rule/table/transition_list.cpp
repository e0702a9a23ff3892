#include "core/rule/table/transition_list.hpp"

#include <algorithm>
#include <bit>

namespace lightcone {

void TransitionList::add(std::span<const StateSet> inputs, std::optional<std::uint8_t> result) {
  const std::size_t block = results_.size() / 64;
  allowed_.resize(word_for(block + 1, 0, 0));
  for (std::size_t input = 0; input < inputs.size(); ++input) {
    for (int state = 0; state < states_; ++state)
      allowed_[word_for(block, input, state)] |= std::uint64_t{inputs[input][state]}
                                                 << (results_.size() % 64);
  }
  results_.push_back(result);
}

std::uint64_t TransitionList::matches_in_order(std::size_t block, const Inputs& inputs) const {
  std::uint64_t matches = ~std::uint64_t{0};
  for (std::size_t input = 0; input < cells_.size(); ++input)
    matches &= allowed_[word_for(block, input, inputs[input])];
  return matches;
}

// Gives the neighbours a place each, one after the other. For each set of n places, `fitted` has the
// transitions in which the first n neighbours can take just those.
std::uint64_t TransitionList::matches_in_any_order(std::size_t block, const Inputs& inputs) const {
  const unsigned all_places = (1U << (cells_.size() - 1)) - 1;
  std::array<std::uint64_t, 256> fitted{allowed_[word_for(block, 0, inputs[0])]};
  for (unsigned taken = 0; taken < all_places; ++taken) {
    if (fitted[taken] == 0) continue;
    const int state = inputs[1 + std::popcount(taken)];
    for (unsigned free = all_places & ~taken; free != 0; free &= free - 1) {
      const int place = std::countr_zero(free);
      fitted[taken | 1U << place] |= fitted[taken] & allowed_[word_for(block, 1 + place, state)];
    }
  }
  return fitted[all_places];
}

std::uint8_t TransitionList::next(const SquareStates& cells) const {
  Inputs inputs{};
  std::ranges::transform(cells_, inputs.begin(),
                         [&](int cell) { return std::min<int>(cells[cell], states_ - 1); });
  for (std::size_t block = 0; 64 * block < results_.size(); ++block) {
    const std::uint64_t matches =
        any_order_ ? matches_in_any_order(block, inputs) : matches_in_order(block, inputs);
    if (matches != 0) return results_[64 * block + std::countr_zero(matches)].value_or(cells[centre_cell]);
  }
  return cells[centre_cell];
}

StateSet TransitionList::successors(int state) const {
  StateSet outcomes;
  for (std::size_t index = 0; index < results_.size(); ++index) {
    if ((allowed_[word_for(index / 64, 0, state)] >> (index % 64) & 1) != 0)
      outcomes.set(results_[index].value_or(state));
  }
  return outcomes.set(state);
}

}  // namespace lightcone
