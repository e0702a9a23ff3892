#pragma once

#include <span>
#include <string>
#include <string_view>

namespace lightcone {

// A file of patterns/, compiled in. `open_pattern(name)` gives its cells.
struct BuiltinPattern {
  std::string_view name;  // such as "gosper-gun"
  std::string_view rle;

  std::string title() const;        // "Gosper glider gun"
  std::string discoverer() const;   // "Bill Gosper, 1970"
  std::string description() const;  // one sentence
};

// In order of name.
std::span<const BuiltinPattern> builtin_patterns();

// Ignores letter case, hyphens, underscores and spaces. Null where there is none.
const BuiltinPattern* find_builtin_pattern(std::string_view name);

}  // namespace lightcone
