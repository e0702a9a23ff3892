#pragma once

// The readers of a .rule file's sections. They throw an InputError for the line under the cursor.

#include <functional>
#include <optional>

#include "core/formats/text_input.hpp"
#include "core/rule/table/rule_table.hpp"

namespace lightcone {

// Visits each line up to the next section that has more than a comment, trimmed and without it.
void for_each_line_of_section(TextInput& input, const std::function<void(std::string_view)>& visit);

// The value of a line such as "n_states:4" or "num_states = 4". `key` is in lower case.
std::optional<std::string_view> setting_of(std::string_view line, std::string_view key);

int parse_state_count(std::string_view text);

void read_table_section(TextInput& input, RuleTable& table);
void read_tree_section(TextInput& input, RuleTable& table);

}  // namespace lightcone
