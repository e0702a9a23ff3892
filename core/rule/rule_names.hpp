#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace lightcone {

struct NamedRule {
  std::string_view name;
  std::string_view notation;  // canonical
};

// A rule's usual name comes before its others.
std::span<const NamedRule> well_known_rules();

// The notation for a name such as "Brian's Brain".
std::optional<std::string_view> well_known_rule(std::string_view name);

// What is left of a name without letter case, spaces and punctuation, with "&" spelled out.
std::string name_key(std::string_view name);

// Says what the text is, where it belongs to a family of rules that is not supported.
std::optional<std::string_view> unsupported_family(std::string_view text);

}  // namespace lightcone
