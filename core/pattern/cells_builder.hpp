#pragma once

#include <tsl/robin_map.h>

#include <cstdint>
#include <vector>

#include "core/pattern/cells.hpp"

namespace lightcone {

// Collects blocks of cells in any order and turns them into a tree. Coordinates stay within
// `coordinate_limit`. Work is least where blocks are aligned to multiples of 64.
class CellsBuilder {
 public:
  explicit CellsBuilder(int planes = 1) : planes_(planes) {}

  // Overwrites the cells from `at` on with those of `area`.
  void write(ConstBitmap source, const Rect& area, Point at);

  // Sets the first plane wherever `area` has a state other than 0, and clears nothing.
  void overlay(ConstBitmap source, const Rect& area, Point at);

  // The 64x64 leaf whose corner is at 64 times `index`, to write into. It stays valid until `pack`
  // or `build`.
  Bitmap leaf(Point index);

  // Turns the leaves so far into nodes, which for sparse cells take far less memory. What is written
  // later is added to their bits, and clears none.
  void pack();

  std::size_t unpacked_leaves() const { return leaves_.size(); }

  // Roughly the memory held so far.
  std::uint64_t bytes() const;

  // `origin` is where the builder's (0, 0) lies in the universe. Leaves the builder empty.
  Cells build(const BigPoint& origin = {});

 private:
  struct PlacedLeaf {
    Point index;
    NodePtr node;
  };

  NodePtr assemble(std::span<PlacedLeaf> leaves, int depth) const;
  NodePtr merged(std::span<const PlacedLeaf> leaves) const;

  int planes_;
  // In the order of their making, which is that of their memory: a sparse pattern has more leaves
  // than the cache holds.
  std::vector<std::pair<Point, std::vector<std::uint64_t>>> leaves_;
  tsl::robin_map<Point, std::uint64_t*, PointHash> rows_at_;
  std::vector<PlacedLeaf> packed_;
  std::uint64_t packed_words_ = 0;
};

}  // namespace lightcone
