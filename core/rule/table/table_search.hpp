#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "core/rule/table/rule_table.hpp"

namespace lightcone {

// A .rule file of patterns/, compiled in.
struct BuiltinTable {
  std::string_view name;
  std::string_view text;
};

std::span<const BuiltinTable> builtin_tables();

// These give null where there is no such table, and throw an InputError where it has a mistake.
using TablePtr = std::shared_ptr<const RuleTable>;

// NAME.rule in the first folder that has it. A name that is a path is in none.
TablePtr find_table_file(std::string_view name, std::span<const std::string> folders);

// The same, where the file's name differs in letter case, as it may on other systems.
TablePtr find_table_file_in_any_case(std::string_view name, std::span<const std::string> folders);

// Ignores letter case, spaces and punctuation.
TablePtr find_builtin_table(std::string_view name);

}  // namespace lightcone
