#include "tests/support/random_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <random>

#include "core/rule/table/rule_table.hpp"

namespace lightcone::test {

Rule table_rule(std::string_view text) {
  return Rule(std::make_shared<const RuleTable>(parse_rule_table(text, "Test", "Test.rule")));
}

RandomTable::RandomTable(int states, const std::string& neighbourhood, std::string symmetries,
                         int transitions, unsigned seed)
    : symmetries_(std::move(symmetries)) {
  ring_ = std::map<std::string, std::vector<int>>{{"Moore", {1, 2, 5, 8, 7, 6, 3, 0}},
                                                  {"vonNeumann", {1, 5, 7, 3}},
                                                  {"hexagonal", {1, 5, 8, 7, 3, 0}},
                                                  {"oneDimensional", {3, 5}}}
              .at(neighbourhood);
  text_ = fmt::format("@RULE Test\n@TABLE\nn_states:{}\nneighborhood:{}\nsymmetries:{}\n{}\n", states,
                      neighbourhood, symmetries_, fmt::join(std::vector<int>(ring_.size() + 2), ","));
  transitions_.push_back({std::vector<std::vector<int>>(ring_.size() + 1, {0}), 0});

  // A few sets, wide enough that transitions often match.
  std::mt19937 random(seed);
  std::vector<std::vector<int>> sets(symmetries_ == "permute" ? 3 : 6);
  for (std::vector<int>& set : sets) {
    const auto surely = static_cast<int>(random() % states);
    for (int state = 0; state < states; ++state) {
      if (state == surely || random() % 4 != 0) set.push_back(state);
    }
  }
  while (std::ssize(transitions_) <= transitions) {
    Transition& transition = transitions_.emplace_back();
    std::string line;
    for (std::size_t place = 0; place <= ring_.size(); ++place) {
      transition.inputs.push_back(random() % (ring_.size() + 1) == 0
                                      ? std::vector{static_cast<int>(random() % states)}
                                      : sets[random() % sets.size()]);
      text_ += fmt::format("var v{}={{{}}}\n", place, fmt::join(transition.inputs.back(), ","));
      line += fmt::format("v{},", place);
    }
    transition.result = static_cast<int>(random() % states);
    text_ += fmt::format("{}{}\n", line, transition.result);
  }
}

bool RandomTable::matches(const Transition& transition, const std::vector<int>& ring) {
  for (std::size_t place = 0; place < ring.size(); ++place) {
    if (!std::ranges::binary_search(transition.inputs[place + 1], ring[place])) return false;
  }
  return true;
}

int RandomTable::next(const SquareStates& cells) const {
  std::vector<std::vector<int>> rings(1);
  for (const int cell : ring_) rings[0].push_back(cells[cell]);
  if (symmetries_ == "permute") {
    std::ranges::sort(rings[0]);
    for (std::vector<int> ring = rings[0]; std::ranges::next_permutation(ring).found;) rings.push_back(ring);
  }
  if (symmetries_.find("reflect") != std::string::npos) {
    std::vector<int>& mirrored = rings.emplace_back(std::vector<int>(rings[0]));
    std::reverse(mirrored.begin() + (ring_.size() > 2 ? 1 : 0), mirrored.end());
  }
  const std::size_t turns = symmetries_.starts_with("rotate") ? symmetries_[6] - '0' : 1;
  for (const Transition& transition : transitions_) {
    if (!std::ranges::binary_search(transition.inputs[0], cells[4])) continue;
    for (std::vector<int>& ring : rings) {
      for (std::size_t turn = 0; turn < turns; ++turn) {
        if (matches(transition, ring)) return transition.result;
        std::rotate(ring.begin(), ring.begin() + ring.size() / turns % ring.size(), ring.end());
      }
    }
  }
  return cells[4];
}

}  // namespace lightcone::test
