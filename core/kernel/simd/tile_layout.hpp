#pragma once

#include <cstddef>
#include <cstdint>

#include "core/kernel/kernel.hpp"

namespace lightcone {

// A tile is the core of a Square. It stores a word for each row, with the cells where the square
// has them and the halo's bits clear, so a neighbour's halo is one shift of that word.
inline constexpr int tile_halo = 8;
inline constexpr int tile_side = square_side - 2 * tile_halo;
inline constexpr std::uint64_t tile_columns = low_bits(tile_side) << tile_halo;

// Tile 0 is always empty, and stands for each tile that does not exist.
using TileIndex = std::uint32_t;

// Clockwise from north, so that the opposite direction is 4 further on.
enum Direction : int { north, north_east, east, south_east, south, south_west, west, north_west };
inline constexpr int direction_count = 8;
inline constexpr Point direction_steps[direction_count] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                                           {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};

struct TileLinks {
  TileIndex to[direction_count];
};

// Bit d is set where a cell changed in the halo of the neighbour in Direction d.
using TileChanges = std::uint16_t;
inline constexpr TileChanges changed_neighbours = 0xFF;
inline constexpr TileChanges changed_itself = 0x100;

// Some tiles to be stepped. Plane p of tile t starts at word (t * planes + p) * tile_side of the
// cells, and goes to or from square i * planes + p, where t is tiles[i].
struct TileBatch {
  const TileIndex* tiles;
  std::size_t count;
  int planes;
  const TileLinks* links;
  const std::uint64_t* cells;
  std::uint64_t* next_cells;
};

}  // namespace lightcone
