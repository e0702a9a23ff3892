#pragma once

// All that the `cuda` engine does on the card apart from stepping.

#include "core/engines/cuda/row_major.hpp"
#include "core/engines/cuda/tile_layout.hpp"

namespace lightcone::gpu {

struct MakeSoup {
  static constexpr int warps_per_multiprocessor = 16;
  static constexpr int item_words = 2048;

  SoupBits soup;
  RowMajor target;

  constexpr std::int64_t items() const { return ceil_div(target.size(), item_words); }

  template <class Warp>
  LIGHTCONE_DEVICE void run(Warp& warp, std::int64_t item) const {
    target.fill(soup, item * item_words + warp.lane(), std::min((item + 1) * item_words, target.size()));
  }
};

// Calls visit(offset, x, y, bits) for each word of a tile that is this lane's and in a row of the
// grid. `x` is the column of bit 0, and `bits` are those that hold cells.
template <class Visit>
LIGHTCONE_DEVICE void for_each_word(const TileLayout& layout, std::int64_t tile, int lane,
                                    const Visit& visit) {
  const TilePlace place(static_cast<int>(tile / layout.panel_tiles()),
                        static_cast<int>(tile % layout.panel_tiles()), lane);
  if (!place.in_tile) return;
  LIGHTCONE_ROLLED
  for (int y = place.y; y < std::min(place.y + tile_depth, layout.height); ++y) {
    for (int k = 0; k < tile_depth; ++k) {
      visit(layout.column_offset(place.panel, k) + TileLayout::row_offset(y), place.x + k, y,
            place.bits_within(layout.width, k) & tile_bits);
    }
  }
}

// Overwrites the whole grid. What lies outside the source's area is dead.
struct RowsToTiles {
  static constexpr int warps_per_multiprocessor = 16;

  RowMajor source;
  TileLayout layout;
  Word* tiles;

  constexpr std::int64_t items() const { return layout.tiles(); }

  template <class Warp>
  LIGHTCONE_DEVICE void run(Warp& warp, std::int64_t item) const {
    for_each_word(layout, item, warp.lane(), [&](std::int64_t offset, int x, int y, Word /*bits*/) {
      tiles[offset] = source.gather(x, y, tile_depth);
    });
  }
};

// An item is 64 columns of 32 rows.
struct TilesToRows {
  static constexpr int warps_per_multiprocessor = 16;

  TileLayout layout;
  const Word* tiles;
  RowMajor target;

  constexpr std::int64_t items() const { return target.stride() * ceil_div(target.area.height, lanes); }

  template <class Warp>
  LIGHTCONE_DEVICE void run(Warp& warp, std::int64_t item) const {
    const std::int64_t row = item / target.stride() * lanes + warp.lane();
    const std::int64_t word = item % target.stride();
    if (row >= target.area.height) return;
    const auto x = static_cast<int>(target.area.x + word * 64);
    const auto y = static_cast<int>(target.area.y + row);
    const int count = std::min(64, static_cast<int>(target.area.right()) - x);
    std::uint64_t cells = 0;
    for (int bit = 0; bit < count; ++bit) cells |= std::uint64_t{layout.cell(tiles, x + bit, y)} << bit;
    target.words[row * target.stride() + word] = cells;
  }
};

// Adds the grid's cells to `total`.
struct TallyTiles {
  static constexpr int warps_per_multiprocessor = 16;

  TileLayout layout;
  const Word* tiles;
  Tally* total;

  constexpr std::int64_t items() const { return layout.tiles(); }

  template <class Warp>
  LIGHTCONE_DEVICE void run(Warp& warp, std::int64_t item) const {
    Tally tally;
    for_each_word(layout, item, warp.lane(), [&](std::int64_t offset, int x, int y, Word bits) {
      tally.add<Warp>(tiles[offset] & bits, x, y, tile_depth);
    });
    tally = sum_of_lanes(warp, tally);
    if (warp.lane() != 0 || tally.population == 0) return;
    Warp::add(&total->population, tally.population);
    Warp::lower(&total->left, tally.left);
    Warp::lower(&total->top, tally.top);
    Warp::raise(&total->right, tally.right);
    Warp::raise(&total->bottom, tally.bottom);
  }
};

}  // namespace lightcone::gpu
