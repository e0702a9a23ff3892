#pragma once

#include <cstdint>

#include "core/base/memory.hpp"
#include "core/pattern/pattern.hpp"

namespace lightcone {

// A rectangle of random cells. A smaller soup is the top left of a larger one with the same seed.
struct Soup {
  std::int64_t width = 0;
  std::int64_t height = 0;
  double density = 0.5;
  std::uint64_t seed = 1;
};

// Throws a UsageError for a size below 1 or a density outside 0 to 1, and an InputError where the
// soup does not fit the grid.
void require_valid(const Soup& soup, const Topology& topology);

// Where a soup lies on a finite grid, measured from the grid's top left.
Rect soup_area(const Topology& topology, std::int64_t width, std::int64_t height);

// All of the soup's pattern but its cells. Throws as `require_valid` does.
Pattern soup_header(const Soup& soup, const Rule& rule);

// Throws as `require_valid` does, and an InputError where the soup does not fit the memory budget.
Pattern make_soup(const Soup& soup, const Rule& rule, std::uint64_t memory = default_memory_budget());

}  // namespace lightcone
