#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/analysis/shape.hpp"

namespace lightcone {

// A census soup: rows -16 to 15 of columns 0 to 31, with bit 0 on the left.
struct SoupRows {
  static constexpr Rect area{0, -16, 32, 32};
  std::array<std::uint64_t, 32> rows{};
};

struct SoupSymmetry;

// Throws a UsageError that lists the names.
const SoupSymmetry& find_soup_symmetry(std::string_view name);

// `text` is the seed followed by the soup's number.
SoupRows census_soup_rows(std::string_view text, const SoupSymmetry& symmetry);
Shape census_soup(std::string_view text, const SoupSymmetry& symmetry);

struct NamedSoup {
  std::string rule;
  const SoupSymmetry& symmetry;
  std::string text;
};

// Takes what `soup_name` gives. Null for other text; throws a UsageError for an unknown symmetry.
std::optional<NamedSoup> parse_soup_name(std::string_view name);

}  // namespace lightcone
