#pragma once

// The shift-free layout in which large blocks are stepped.
//
// In a row-major bitmap a cell's left and right neighbours are in the same word, and nearly half
// of a kernel's instructions go on shifting them into place. Here they are whole vectors away.
// The block is cut into 8 horizontal bands, and a byte holds one column of one row of all 8, band
// b in bit b. A row's bytes are dealt into 8 runs by column number modulo 8:
//
//     run 7           run 6           ...  run 0           padding
//     7 15 23 31 ...  6 14 22 30 ...       0  8 16 24 ...
//
// So the neighbours of a vector of run k are the same vector of runs k - 1 and k + 1. Only runs 0
// and 7 need more, each other's vector one byte along, and that is just an unaligned load.
//
// Getting here from row-major is an 8x8 transposition of the bits in each byte position of 8
// vectors, one from each band: 6 to 9 instructions a vector, and its own inverse.
//
// Edges are ghost cells, refreshed each generation. Columns -1 and `width` are one byte in each
// row. The rows above and below are the last and first row, moved one band along.

#include <cstddef>
#include <cstdint>

#include "core/kernel/kernel.hpp"

namespace lightcone {

struct Bands {
  static constexpr int count = 8;

  // A generation is written over rows that have been read, this many rows away. Sweeps go down
  // and up in turn, so the rows return, and each sweep starts with what the last left in cache.
  static constexpr int drift = 3;

  Bands(const Block& block, int vector_bytes)
      : width(block.area.width),
        height(block.area.height),
        wrap_x(block.wrap_x),
        wrap_y(block.wrap_y),
        transposed(block.transposed),
        seams(block.seams),
        rows(round_up(ceil_div(height, count), 2)),
        run_bytes(round_up(ceil_div(width, 8), vector_bytes)),
        planes(block.source.planes),
        plane_pitch(8 * run_bytes + vector_bytes),
        pitch(planes * plane_pitch) {}

  // Besides the rows: the drift, two ghost rows, and a spare that also holds the first padding.
  std::size_t bytes() const { return static_cast<std::size_t>((rows + drift + 3) * pitch); }

  void place(std::uint8_t* memory) {
    spare = memory;
    first_row = memory + (drift + 2) * pitch;
  }

  std::uint8_t* row(std::int64_t index, int plane = 0) const {
    return first_row + index * pitch + plane * plane_pitch;
  }
  std::int64_t run_offset(std::int64_t run) const { return (7 - run) * run_bytes; }
  std::int64_t column_offset(std::int64_t x) const { return run_offset(x & 7) + (x >> 3); }

  std::int64_t width;
  std::int64_t height;
  bool wrap_x;
  bool wrap_y;
  bool transposed;
  Seams* seams;
  std::int64_t rows;  // in each band; even, since they are stepped in pairs
  std::int64_t run_bytes;
  int planes;
  std::int64_t plane_pitch;  // the planes of a row follow each other
  std::int64_t pitch;
  std::uint8_t* first_row = nullptr;
  std::uint8_t* spare = nullptr;  // takes writes that are not wanted
  bool sweep_down = true;
};

}  // namespace lightcone
