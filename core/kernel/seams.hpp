#pragma once

// The twisted or shifted edges of a grid that is stepped as one block. Before each generation the
// cells along those edges are copied out, a byte each, and come back as ghost cells beyond the
// edges that they are joined to. That needs no halo and is exact for a rule of any symmetry.

#include <array>
#include <cstdint>
#include <vector>

#include "core/rule/topology.hpp"

namespace lightcone {

struct Bands;

// One caller at a time.
class Seams {
 public:
  explicit Seams(const Topology& topology);

  // Sets the ghost cells beyond each seam. The other edges have theirs already.
  void join(const Bands& bands);

 private:
  enum Edge { top, bottom, left, right };

  // Cells of one edge that are the ghosts of another.
  struct Stretch {
    Edge from;
    std::int64_t first;
    Edge to;
    std::int64_t first_ghost;
    std::int64_t length;
    bool reversed;
  };

  // Each has room before cell 0 and after the last.
  using Lines = std::array<std::vector<std::uint8_t>, 4>;

  void join_plane(const Bands& bands, int plane);
  void read_column(const Bands& bands, int plane, std::int64_t x, std::uint8_t* cells);
  void write_column(const Bands& bands, int plane, std::int64_t x, const std::uint8_t* cells);

  bool rows_;     // whether the top and bottom are seams
  bool columns_;  // and the left and right
  std::vector<Stretch> stretches_;
  Lines edges_;
  Lines ghosts_;
  std::vector<std::uint8_t> column_;  // a byte of each row of the bands
};

}  // namespace lightcone
