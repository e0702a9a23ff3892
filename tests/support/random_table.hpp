#pragma once

#include <string>
#include <vector>

#include "core/rule/rule.hpp"

namespace lightcone::test {

// The rule of a .rule file's text.
Rule table_rule(std::string_view text);

// A table of random transitions, with a plain search through them that shares no code with the reader.
class RandomTable {
 public:
  RandomTable(int states, const std::string& neighbourhood, std::string symmetries, int transitions,
              unsigned seed);

  const std::string& text() const { return text_; }
  int next(const SquareStates& cells) const;

 private:
  struct Transition {
    std::vector<std::vector<int>> inputs;  // the states allowed at each place
    int result;
  };

  static bool matches(const Transition& transition, const std::vector<int>& ring);

  std::string symmetries_;
  std::vector<int> ring_;  // cells of the square
  std::vector<Transition> transitions_;
  std::string text_;
};

}  // namespace lightcone::test
