#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/rule/rule.hpp"
#include "core/rule/table/diagram.hpp"

namespace lightcone {

class TextInput;

// What a .rule file says. docs/rule-tables.md describes the format and its limits.
struct RuleTable {
  // A line of @TABLE, with the states that its centre and its result may have.
  struct Transition {
    std::int64_t line = 0;
    std::string text;
    StateSet from;
    StateSet to;
    bool keeps_state = false;  // the result is the centre's own variable
  };

  std::string name;
  std::string source;  // the file's path, or "built in"
  Neighbourhood neighbourhood = Neighbourhood::moore;
  Diagram diagram;

  // These three are empty for a @TREE.
  std::string symmetries;
  std::vector<Orientation> unchanged_by;  // by those symmetries
  std::vector<Transition> transitions;

  // For each state.
  std::vector<std::string> names;
  std::vector<std::optional<StateColour>> colours;
};

// Throws an InputError that names the source, the line and the cause.
RuleTable read_rule_table(TextInput& input, std::string name, std::string source);
RuleTable parse_rule_table(std::string_view text, std::string name, std::string source);

}  // namespace lightcone
