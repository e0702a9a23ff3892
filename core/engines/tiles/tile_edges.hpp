#pragma once

// The tiles of a bounded grid whose squares cross an edge. Links do not reach across edges, where
// tiles need not line up and may be seen mirrored, so these are framed through the topology.

#include <span>

#include "core/engines/tiles/tile_store.hpp"
#include "core/rule/topology.hpp"

namespace lightcone {

// Its coordinates are those of the tiles, in which a bounded side starts at 0.
class TileEdges {
 public:
  explicit TileEdges(const Topology& topology);

  // The cells that exist.
  const Rect& grid() const { return grid_; }

  bool at_edge(Point position) const {
    return !grid_.contains(TileStore::area_of(position).grown(tile_halo));
  }

  // Fills a square for each plane with a tile and its halo.
  void frame(const TileStore& store, int side, Point position, std::span<Square> squares) const;

  // Steps those squares, and clears the part of the tile that lies outside the grid.
  void step(Point position, std::span<Square> squares, const Kernel& kernel, bool odd_generation,
            int generations, Pages& scratch) const;

  // Visits the position of each tile that shares cells with this one's square, perhaps more than once.
  template <class Visit>
  void for_each_in_reach(Point position, Visit visit) const {
    for_each_piece(framed(position),
                   [&](const Placement& piece) { TileStore::for_each_position(piece.source, visit); });
  }

 private:
  // A tile's cells within the grid, and their halo.
  Rect framed(Point position) const {
    return TileStore::area_of(position).intersected(grid_).grown(tile_halo);
  }

  template <class Visit>
  void for_each_piece(const Rect& area, Visit visit) const {
    topology_.for_each_piece(area.moved(to_topology_), [&](const Placement& piece) {
      visit(piece.moved(-to_topology_, -to_topology_));
    });
  }

  Topology topology_;
  Point to_topology_;  // what to add to the coordinates of the tiles to get the topology's
  Rect grid_;
};

}  // namespace lightcone
