#pragma once

#include <tsl/robin_map.h>

#include <array>
#include <vector>

#include "core/base/memory.hpp"
#include "core/kernel/simd/tile_layout.hpp"

namespace lightcone {

// The tiles that exist, each with two sets of cells and links to its neighbours. Positions count
// tiles. Creating a tile may move the cells and links, but an index lasts until it is removed.
class TileStore {
 public:
  TileStore(int planes, std::uint64_t memory);

  // The memory that a tile is charged for.
  static std::uint64_t bytes_per_tile(int planes);

  static Rect area_of(Point position) {
    return {position.x * tile_side, position.y * tile_side, tile_side, tile_side};
  }

  // Visits the position of each tile that would share cells with `area`.
  template <class Visit>
  static void for_each_position(const Rect& area, Visit visit) {
    const Rect positions = area.in_units_of(tile_side);
    for (std::int64_t y = positions.y; y < positions.bottom(); ++y) {
      for (std::int64_t x = positions.x; x < positions.right(); ++x) visit(Point{x, y});
    }
  }

  // 0 where there is none.
  TileIndex find(Point position) const;

  // A new tile is empty. Throws LimitError past the memory budget.
  TileIndex find_or_create(Point position);

  // The tile must be empty on both sides.
  void remove(TileIndex tile);

  std::size_t size() const { return index_.size(); }

  // Every index is below this.
  std::size_t index_end() const { return positions_.size(); }

  template <class Visit>
  void for_each(Visit visit) const {
    for (TileIndex tile = 1; tile < positions_.size(); ++tile) {
      if (positions_[tile] != vacant) visit(tile);
    }
  }

  Point position(TileIndex tile) const { return positions_[tile]; }
  const TileLinks* links() const { return links_.data(); }
  std::uint64_t* cells(int side) const { return sides_[side].as<std::uint64_t>(); }

  // The tile's own cells are `core` of this.
  static constexpr Rect core{tile_halo, 0, tile_side, tile_side};
  Bitmap bitmap(TileIndex tile, int side) const {
    return {cells(side) + tile * words_, 1, tile_side, planes_};
  }

  // Copies a block of a bitmap so that its corner is `at`, into new tiles where it has cells for them.
  void write(int side, ConstBitmap source, const Rect& block, Point at);

  // Visits the part of each tile that lies in `area`, as a BlockVisitor.
  template <class Visit>
  void for_each_block(int side, const Rect& area, const Visit& visit) const {
    const auto visit_tile = [&](TileIndex tile) {
      if (tile == 0) return;
      const Rect part = area.intersected(area_of(position(tile)));
      if (!part.empty()) visit(bitmap(tile, side), within_tile(position(tile), part), part.corner());
    };
    const Rect positions = area.in_units_of(tile_side);
    if (static_cast<double>(positions.width) * static_cast<double>(positions.height) <
        static_cast<double>(size())) {
      for_each_position(area, [&](Point at) { visit_tile(find(at)); });
    } else {
      for_each(visit_tile);
    }
  }

  bool is_empty(TileIndex tile, int side) const;
  void clear(TileIndex tile, int side) const;

 private:
  static constexpr Point vacant{INT64_MIN, INT64_MIN};

  // A part of a tile's area, in the coordinates of its bitmap.
  static Rect within_tile(Point position, const Rect& part) {
    return part.moved(core.corner() - area_of(position).corner());
  }

  TileIndex allocate();

  int planes_;
  std::size_t words_;
  std::uint64_t memory_;
  std::array<Pages, 2> sides_;
  std::vector<TileLinks> links_;
  std::vector<Point> positions_;
  std::vector<TileIndex> vacancies_;
  tsl::robin_map<Point, TileIndex, PointHash> index_;
};

}  // namespace lightcone
