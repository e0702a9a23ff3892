#pragma once

// The shift-free layout of a whole small grid, which fills the vectors however narrow the grid is.
//
// The grid is folded twice. Its columns are cut into a band for each 64-bit lane of a vector, and its
// rows into a band for each bit of a lane. A vector thus holds one cell of every piece:
//
//     x = lane * slots + slot        y = bit * lines + line
//
// and all eight neighbours are the vectors of the adjacent slots and lines. With AVX-512 a 256x256
// grid is 4 lines of 32 slots, and both of its generations stay in the first-level cache.
//
// Ghost vectors frame the lattice: the opposite line moved by a bit, and the opposite slot moved by a
// lane. Where a side does not divide evenly, the first cell past its end is a ghost too.

#include <cstdint>

#include "core/base/geometry.hpp"

namespace lightcone {

struct Lattice {
  Lattice(std::int64_t grid_width, std::int64_t grid_height, bool is_torus, int cell_planes, int vector_bytes)
      : width(grid_width),
        height(grid_height),
        wraps(is_torus),
        planes(cell_planes),
        lanes(vector_bytes / 8),
        slots(round_up(ceil_div(width, lanes), 2)),
        lines(ceil_div(height, 64)),
        plane_pitch((slots + 2) * lanes),
        pitch(planes * plane_pitch) {}

  // Of one generation, with its ghosts.
  std::int64_t words() const { return (lines + 2) * pitch; }

  // Of a vector's first word in plane 0. Both numbers may be one out of range, for the ghosts.
  std::int64_t offset(std::int64_t line, std::int64_t slot) const {
    return (line + 1) * pitch + (slot + 1) * lanes;
  }

  std::int64_t width;
  std::int64_t height;
  bool wraps;
  int planes;
  std::int64_t lanes;
  std::int64_t slots;  // even, since they are stepped in pairs
  std::int64_t lines;
  std::int64_t plane_pitch;  // in words; the planes of a line follow each other
  std::int64_t pitch;

  // They change places each generation.
  std::uint64_t* now = nullptr;
  std::uint64_t* next = nullptr;
};

}  // namespace lightcone
