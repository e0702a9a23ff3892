#pragma once

// Many passes over the grid in one launch. An item is one tile in one pass: a warp loads it with its
// halo, steps it in registers and stores it in the other of two copies of the grid.
//
// There is no barrier between passes. A tile waits only until the panels near it have finished the
// pass before, which means both that its halo is written and that nobody still reads what it will
// overwrite. Warps take items in order and wait only for earlier ones, which are under way, so they
// cannot deadlock. Each pass starts a little further round, and so begins with the panels whose
// neighbours finished first.

#include "core/engines/cuda/register_square.hpp"
#include "core/engines/cuda/tile_layout.hpp"

namespace lightcone::gpu {

struct StepTiles {
  static constexpr int warps_per_multiprocessor = 8;  // as many as can have 255 registers a lane

  // The last panel may be narrower than a halo, which then reaches the one beyond.
  static constexpr int reach = 2;

  TileLayout layout;
  bool wraps;
  int circuit;  // from `find_tuned_rule`
  RulePolynomial polynomial;
  int generations;
  Word* even;  // read by the first pass
  Word* odd;
  Word* finished;  // tiles, for each panel; zero at the start

  constexpr int passes() const { return (generations + tile_depth - 1) / tile_depth; }
  constexpr std::int64_t items() const { return passes() * layout.tiles(); }

  struct Task {
    int pass;
    int panel;
    int tile;
  };

  // There are fewer than 2^32 items, and the division is far quicker for it.
  constexpr Task task(std::int64_t item) const {
    const auto panel_count = static_cast<int>(static_cast<Word>(item) / layout.panel_tiles());
    const int pass = panel_count / layout.panels();
    return {pass, (panel_count + pass * reach) % layout.panels(),
            static_cast<int>(static_cast<Word>(item) % layout.panel_tiles())};
  }

  // Each lane watches one panel's counter, until it reaches `awaited_count`.
  constexpr Word* awaited_counter(const Task& task, int lane) const {
    return finished + (task.panel + reach * (layout.panels() - 1) + lane % (2 * reach + 1)) % layout.panels();
  }
  constexpr Word awaited_count(const Task& task) const { return task.pass * layout.panel_tiles(); }

  template <int Circuit, class Warp>
  LIGHTCONE_DEVICE void run(Warp& warp, std::int64_t item) const {
    const Task now = task(item);
    const TilePlace place(now.panel, now.tile, warp.lane());
    const bool interior = now.panel > 0 && now.tile > 0 &&
                          (now.panel + 1) * tile_side + tile_depth <= layout.width &&
                          (now.tile + 1) * tile_side + tile_depth <= layout.height;
    const Word* source = now.pass % 2 == 0 ? even : odd;
    warp.wait_for(awaited_counter(now, warp.lane()), awaited_count(now));

    Square square;
    if (interior) {
      load_interior<Warp>(source, place, square);
    } else {
      load_wrapped<Warp>(source, place, square);
    }
    const RuleLogic<Warp, Word, Circuit> logic(polynomial);
    const bool dead_edge = !interior && !wraps;
    LIGHTCONE_ROLLED
    for (int left = std::min(+tile_depth, generations - now.pass * tile_depth); left > 0; --left) {
      if (dead_edge) clear_outside<Warp>(place, square);
      square.step(warp, logic);
    }
    if (place.in_tile) store<Warp>(square, place, now.pass % 2 == 0 ? odd : even);
    warp.signal(finished + now.panel);
  }

 private:
  using Square = RegisterSquare<tile_depth>;
  static constexpr int groups = tile_depth * tile_depth / group_words;

  LIGHTCONE_DEVICE std::int64_t first_word(const TilePlace& place) const {
    return layout.column_offset(place.panel, 0) + TileLayout::row_offset(place.y);
  }

  // The halo is one bit of the same word in each of the adjacent panels.
  template <class Warp>
  LIGHTCONE_DEVICE void load_interior(const Word* source, const TilePlace& place, Square& square) const {
    const auto* own = reinterpret_cast<const Group*>(source + first_word(place));
    const Group* west = own - layout.panel_words() / group_words;
    const Group* east = own + layout.panel_words() / group_words;
    LIGHTCONE_UNROLL
    for (int group = 0; group < groups; ++group) {
      const Group middle = Warp::load(own + group * tile_lanes);
      const Group left = Warp::load(west + group * tile_lanes);
      const Group right = Warp::load(east + group * tile_lanes);
      LIGHTCONE_UNROLL
      for (int i = 0; i < group_words; ++i) {
        const Word part =
            Warp::template gate<gate_table::select>(Word{1}, left.words[i] >> 30, middle.words[i]);
        square.words[group * group_words + i] =
            Warp::template gate<gate_table::select>(Word{1} << 31, right.words[i] << 30, part);
      }
    }
  }

  // Fills the square as on a torus of any size, from runs of columns that each lie in one panel.
  template <class Warp>
  LIGHTCONE_DEVICE void load_wrapped(const Word* source, const TilePlace& place, Square& square) const {
    unsigned rows[tile_depth];
    int y = (place.y + tile_depth * layout.height) % layout.height;
    LIGHTCONE_UNROLL
    for (unsigned& offset : rows) {
      offset = TileLayout::row_offset(y);
      y = y + 1 < layout.height ? y + 1 : 0;
    }
    LIGHTCONE_UNROLL
    for (Word& word : square.words) word = 0;

    const int needed = std::min(word_bits * tile_depth, layout.width + tile_depth - place.x);
    LIGHTCONE_ROLLED
    for (int first = 0, end = 0; first < needed; first = end) {
      const int x = (place.x + first + tile_depth * layout.width) % layout.width;
      end = std::min(needed, first + std::min(tile_side - x % tile_side, layout.width - x));
      // From a column of this square to that of the source's, plus a whole turn to keep it positive.
      const int shift = x % tile_side + tile_depth - first + word_bits * tile_depth;
      LIGHTCONE_UNROLL
      for (int k = 0; k < tile_depth; ++k) {
        const Word* column = source + layout.column_offset(x / tile_side, (k + shift) % tile_depth);
        const Word bits = strided_bits(first - k, end - k, tile_depth);
        LIGHTCONE_UNROLL
        for (int row = 0; row < tile_depth; ++row) {
          square.at(k, row) |= rotate_right(Warp::load(column + rows[row]), (k + shift) / tile_depth) & bits;
        }
      }
    }
  }

  // As one gate, or the compiler keeps a mask for each word and runs out of registers.
  template <class Warp>
  LIGHTCONE_DEVICE void clear_outside(const TilePlace& place, Square& square) const {
    constexpr std::uint8_t all_three = gate_table::both & gate_table::c;
    LIGHTCONE_UNROLL
    for (int k = 0; k < tile_depth; ++k) {
      const Word bits = place.bits_within(layout.width, k);
      LIGHTCONE_UNROLL
      for (int row = 0; row < tile_depth; ++row) {
        const Word inside = place.y >= 0 && place.y + row < layout.height ? ~Word{0} : 0;
        square.at(k, row) = Warp::template gate<all_three>(square.at(k, row), bits, inside);
      }
    }
  }

  template <class Warp>
  LIGHTCONE_DEVICE void store(const Square& square, const TilePlace& place, Word* target) const {
    auto* own = reinterpret_cast<Group*>(target + first_word(place));
    LIGHTCONE_UNROLL
    for (int group = 0; group < groups; ++group) {
      Group value;
      LIGHTCONE_UNROLL
      for (int i = 0; i < group_words; ++i) value.words[i] = square.words[group * group_words + i];
      Warp::store(own + group * tile_lanes, value);
    }
  }
};

}  // namespace lightcone::gpu
