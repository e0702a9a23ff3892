#pragma once

// How the `cuda` engine keeps a grid in the card's memory: as the registers of its tiles, so that a
// pass converts nothing.
//
// A tile is the middle of a RegisterSquare, without the first and last lane or the first and last
// bit of each word. A panel is a column of tiles. Memory is indexed by panel, tile, group of words
// and lane, in that order, so a warp moves each group in one piece. The two spare bits of a word,
// and the cells past the grid's right and bottom, hold rubbish.

#include "core/engines/cuda/warp.hpp"

namespace lightcone::gpu {

// The N of the RegisterSquare, and so the depth of the halo and the generations in a pass. A larger
// one means less memory traffic, until the registers run out.
inline constexpr int tile_depth = 12;

inline constexpr int tile_lanes = lanes - 2;
inline constexpr int tile_side = tile_lanes * tile_depth;
inline constexpr int tile_words = tile_lanes * tile_depth * tile_depth;

// What a lane moves in one instruction.
inline constexpr int group_words = 4;
static_assert(tile_depth % group_words == 0);
struct alignas(group_words * sizeof(Word)) Group {
  Word words[group_words];
};

struct TileLayout {
  // Offsets within a panel, and coordinates, are then ints.
  static constexpr int max_side = 1 << 27;

  int width = 0;
  int height = 0;

  constexpr int panels() const { return (width + tile_side - 1) / tile_side; }
  constexpr int panel_tiles() const { return (height + tile_side - 1) / tile_side; }
  constexpr std::int64_t tiles() const { return std::int64_t{panels()} * panel_tiles(); }
  constexpr std::int64_t panel_words() const { return std::int64_t{panel_tiles()} * tile_words; }

  // Word k of row y of a panel is at the sum of these two.
  constexpr std::int64_t column_offset(int panel, int k) const {
    return panel * panel_words() + k * tile_depth * tile_lanes;
  }
  static constexpr int row_offset(int y) {
    const int row = y % tile_depth;
    const int lane = y % tile_side / tile_depth;
    return y / tile_side * tile_words + (row / group_words * tile_lanes + lane) * group_words +
           row % group_words;
  }

  constexpr bool cell(const Word* tiles, int x, int y) const {
    const int column = x % tile_side + tile_depth;
    const Word word = tiles[column_offset(x / tile_side, column % tile_depth) + row_offset(y)];
    return ((word >> (column / tile_depth)) & 1) != 0;
  }
};

// One lane's part of the square round a tile.
struct TilePlace {
  constexpr TilePlace(int tile_panel, int tile, int lane)
      : panel(tile_panel),
        x(panel * tile_side - tile_depth),
        y(tile * tile_side + (lane - 1) * tile_depth),
        in_tile(lane >= 1 && lane <= tile_lanes) {}

  // The bits of word k that lie within a grid of this width.
  constexpr Word bits_within(int width, int k) const {
    return strided_bits(-x - k, width - x - k, tile_depth);
  }

  int panel;
  int x;  // of bit 0 of word 0
  int y;  // of the lane's first row
  bool in_tile;
};

// The bits of a word that are the tile's own.
inline constexpr Word tile_bits = 0x7FFF'FFFE;

}  // namespace lightcone::gpu
