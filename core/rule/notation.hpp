#pragma once

// Rules that are spelled out in their names, without the grid: docs/rules.md lists the spellings.

#include <optional>
#include <string>
#include <string_view>

#include "core/rule/rule.hpp"

namespace lightcone {

// Nothing where the text is not meant as notation. Throws an InputError, which gives the cause
// alone, where it is but has a mistake.
std::optional<Rule> parse_notation(std::string_view text);

// What follows B in the spelling, or S where `centre` is the centre's bit. The map is isotropic, or
// depends on the count alone.
std::string conditions_text(const LifeMap& map, unsigned centre);

// The spelling that Golly writes. Not for tables.
std::string notation_of(const Rule& rule);

}  // namespace lightcone
