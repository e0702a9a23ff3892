#pragma once

// Golly's macrocell format: a quadtree, a node a line, children first, with repeated nodes written
// once. Its smallest nodes are 8x8 pictures for two states, and 2x2 numbers for more. Time and
// memory follow the distinct nodes in both directions, never the cells.

#include "core/formats/draft.hpp"

namespace lightcone {

// The root is at most 2^this cells wide.
inline constexpr int max_macrocell_level = 4096;

// The level of an 8x8 picture.
inline constexpr int picture_level = 3;
inline constexpr int picture_side = 1 << picture_level;

// Where a root's top left lies: its south-east child starts at (0, 1).
inline BigPoint macrocell_corner(int level) {
  const BigInt half = power_of_two(level - 1);
  return {-half, 1 - half};
}

// The cursor is at "[M2]".
Cells read_macrocell(Draft& draft);

void write_macrocell(const Pattern& pattern, const TextSink& sink);

}  // namespace lightcone
