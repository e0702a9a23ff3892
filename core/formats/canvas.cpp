#include "core/formats/canvas.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/memory.hpp"
#include "lightcone/error.hpp"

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

void Canvas::add_long_run(Point start, std::int64_t length, unsigned state) {
  // Each 64 cells of a row take a leaf, of 64 words a plane.
  limits_.require_bytes(static_cast<double>(length) * sizeof(std::uint64_t) * limits_.planes);
  while (length > 0) {
    const std::int64_t count = std::min(length, leaf_side - (start.x & (leaf_side - 1)));
    add_run(start, count, state);
    start.x += count;
    length -= count;
  }
}

std::uint64_t* Canvas::find_leaf(Point index) {
  // Most files go down the rows, and never come back to the leaves above.
  if (index.y > lowest_band_) {
    lowest_band_ = index.y;
    constexpr std::size_t worth_packing = 64;
    if (builder_.unpacked_leaves() >= worth_packing) {
      builder_.pack();
      std::ranges::fill(recent_, Recent{});
    }
  }
  // The leaves become a tree, and an engine then wants a copy of its own.
  constexpr double copies = 2;
  limits_.require_bytes(copies * static_cast<double>(builder_.bytes()));
  return builder_.leaf(index).words;
}

}  // namespace lightcone
