#include "core/formats/canvas.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/memory.hpp"

namespace lightcone {

void CellLimits::require_state(std::uint64_t state) const {
  if (state < static_cast<std::uint64_t>(states)) return;
  throw InputError(fmt::format("a cell has state {}, but the rule's states are 0 to {}", state, states - 1));
}

void CellLimits::require_bytes(double bytes) const {
  if (bytes <= static_cast<double>(memory)) return;
  throw InputError(fmt::format("the cells need more than the {} of memory allowed",
                               describe_bytes(static_cast<double>(memory))));
}

void Canvas::add_run(Point start, std::int64_t length, std::uint64_t state) {
  if (state == 0) return;
  limits_.require_state(state);
  // Each 64 cells of a row take a leaf, of 64 words a plane.
  if (length > leaf_side)
    limits_.require_bytes(static_cast<double>(length) * sizeof(std::uint64_t) * limits_.planes);
  while (length > 0) {
    const std::int64_t column = start.x & (leaf_side - 1);
    const std::int64_t count = std::min(length, leaf_side - column);
    const std::uint64_t bits = low_bits(count) << column;
    std::uint64_t* row = row_at(start);
    for (int plane = 0; plane < limits_.planes; ++plane)
      row[plane * leaf_side] |= bits * ((state >> plane) & 1);
    start.x += count;
    length -= count;
  }
}

std::uint64_t* Canvas::find_leaf(Point index) {
  // The leaves become a tree, and an engine then wants a copy of its own.
  constexpr double copies = 2;
  limits_.require_bytes(copies * static_cast<double>(builder_.bytes()));
  return builder_.leaf(index).words;
}

}  // namespace lightcone
