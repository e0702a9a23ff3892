#pragma once

// Moves cells between the tiles of tile_layout.hpp and squares.

#include "core/kernel/simd/tile_layout.hpp"
#include "core/kernel/simd/vector.hpp"

namespace lightcone {

template <class Isa>
class TileTransfer {
 public:
  [[gnu::flatten]] static void frame_tiles(const TileBatch& shared, Square* square) {
    const TileBatch batch = shared;
    const std::size_t words = static_cast<std::size_t>(batch.planes) * tile_side;
    for (std::size_t i = 0; i < batch.count; ++i) {
      const TileIndex tile = batch.tiles[i];
      const TileLinks links = batch.links[tile];
      for (int plane = 0; plane < batch.planes; ++plane, ++square) {
        const auto rows_of = [&](TileIndex index) { return batch.cells + index * words + plane * tile_side; };
        const auto join = [&](int to, int from, int count, TileIndex left, TileIndex middle,
                              TileIndex right) {
#pragma GCC unroll 24
          for (int row = 0; row < count; row += lanes) {
            store(&square->rows[to + row], (load<Vector>(rows_of(left) + from + row) >> tile_side) |
                                               load<Vector>(rows_of(middle) + from + row) |
                                               (load<Vector>(rows_of(right) + from + row) << tile_side));
          }
        };
        join(0, tile_side - tile_halo, tile_halo, links.to[north_west], links.to[north],
             links.to[north_east]);
        join(tile_halo, 0, tile_side, links.to[west], tile, links.to[east]);
        join(tile_halo + tile_side, 0, tile_halo, links.to[south_west], links.to[south],
             links.to[south_east]);
      }
    }
  }

  [[gnu::flatten]] static void commit_tiles(const TileBatch& shared, const Square* square,
                                            TileChanges* changes) {
    const TileBatch batch = shared;
    for (std::size_t i = 0; i < batch.count; ++i) {
      std::uint64_t* cells = batch.next_cells + std::size_t{batch.tiles[i]} * batch.planes * tile_side;
      Vector top(0);
      Vector middle(0);
      Vector bottom(0);
      for (int plane = 0; plane < batch.planes; ++plane, ++square, cells += tile_side) {
#pragma GCC unroll 24
        for (int row = 0; row < tile_side; row += lanes) {
          const Vector next = load<Vector>(&square->rows[tile_halo + row]) & Vector(tile_columns);
          Vector& differences = row < tile_halo ? top : row < tile_side - tile_halo ? middle : bottom;
          differences = differences | (next ^ load<Vector>(cells + row));
          store(cells + row, next);
        }
      }
      changes[i] = changes_from(any_lane(top), any_lane(top | middle | bottom), any_lane(bottom));
    }
  }

 private:
  using Vector = typename Isa::Vector;
  static constexpr int lanes = Vector::size;

  // Takes the columns with differences in the top rows, in all rows, and in the bottom rows.
  static TileChanges changes_from(std::uint64_t top, std::uint64_t all, std::uint64_t bottom) {
    constexpr std::uint64_t left = low_bits(tile_halo) << tile_halo;
    constexpr std::uint64_t right = low_bits(tile_halo) << tile_side;
    const auto flag = [](std::uint64_t columns, int bit) { return (columns != 0 ? 1U : 0U) << bit; };
    return static_cast<TileChanges>(
        flag(top, north) | flag(top & right, north_east) | flag(all & right, east) |
        flag(bottom & right, south_east) | flag(bottom, south) | flag(bottom & left, south_west) |
        flag(all & left, west) | flag(top & left, north_west) | flag(all, direction_count));
  }
};

}  // namespace lightcone
