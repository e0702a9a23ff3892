#pragma once

// A rule as a state machine, for people to read.

#include <string>
#include <vector>

#include "core/rule/rule.hpp"

namespace lightcone {

struct StateChange {
  int from = 0;
  int to = 0;
  std::string when;  // such as "with 3 live neighbours", "always" or "by line 12"
};

// Every change that can happen, staying as it is included, in order of state.
std::vector<StateChange> state_changes(const Rule& rule);

// Such as "Life-like" or "Generations".
std::string_view family_name(const Rule& rule);

// Such as "HighLife"; empty where it has none.
std::string_view common_name(const Rule& rule);

// For Graphviz.
std::string state_diagram(const Rule& rule);

}  // namespace lightcone
