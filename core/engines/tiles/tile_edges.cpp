#include "core/engines/tiles/tile_edges.hpp"

#include <algorithm>

#include "core/pattern/orient.hpp"

namespace lightcone {

TileEdges::TileEdges(const Topology& topology)
    : topology_(topology),
      to_topology_{-(topology.width / 2), -(topology.height / 2)},
      grid_(topology.bounds().moved(-to_topology_)) {}

void TileEdges::frame(const TileStore& store, int side, Point position, std::span<Square> squares) const {
  const Rect square = framed(position);
  std::ranges::fill(squares, Square{});
  const Bitmap cells = bitmap_of(squares.data(), static_cast<int>(squares.size()));
  for_each_piece(square, [&](const Placement& piece) {
    store.for_each_block(side, piece.source, [&](ConstBitmap bitmap, const Rect& area, Point from) {
      const Point offset = from - area.corner();
      place_cells(bitmap, piece.of_source(area.moved(offset)).moved(-offset, -square.corner()), cells);
    });
  });
}

void TileEdges::step(Point position, std::span<Square> squares, const Kernel& kernel, bool odd_generation,
                     int generations, Pages& scratch) const {
  const Rect square = framed(position);
  const Rect alive = topology_.clipped(square.moved(to_topology_)).moved(-to_topology_ - square.corner());
  if (alive.width == square.width && alive.height == square.height) {
    kernel.starting_at(odd_generation).step_squares(squares, generations, scratch);
  } else {
    // What is born beyond a dead edge is cleared after each generation.
    Square mask{};
    std::fill_n(&mask.rows[alive.y], alive.height, low_bits(alive.width) << alive.x);
    for (int generation = 0; generation < generations; ++generation) {
      kernel.starting_at(odd_generation != (generation % 2 != 0)).step_squares(squares, 1, scratch);
      for (Square& plane : squares)
        std::ranges::transform(plane.rows, mask.rows, plane.rows.begin(), std::bit_and());
    }
  }
  const Bitmap cells = bitmap_of(squares.data(), kernel.planes());
  constexpr int tile_end = tile_halo + tile_side;
  clear_cells(cells, Rect::between(square.width - tile_halo, 0, tile_end, square_side));
  clear_cells(cells, Rect::between(0, square.height - tile_halo, square_side, tile_end));
}

}  // namespace lightcone
