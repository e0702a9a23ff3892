#pragma once

// The cells of a pattern are an immutable quadtree with 64x64 bitmaps for leaves. A dense soup
// costs little more than its bits, a sparse leaf keeps only the rows that have cells, and empty
// space costs nothing. A repeated region can be one shared node, so the tree also holds patterns far
// wider than 2^64. Copies share all their nodes and are safe to hand to another thread.

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/base/box.hpp"
#include "core/pattern/bitmap.hpp"

namespace lightcone {

inline constexpr int leaf_level = 6;
inline constexpr int leaf_side = 1 << leaf_level;
inline constexpr Rect leaf_area{0, 0, leaf_side, leaf_side};

struct Node;

// Null for an empty square, and only then.
using NodePtr = std::shared_ptr<const Node>;

// North-west, north-east, south-west, south-east: bit 0 of the index is east, bit 1 south.
using Quadrants = std::array<NodePtr, 4>;

// A leaf as it is kept. Row n of the bitmap is the leaf's row that has the nth bit of `kept`, and
// the other rows are empty.
struct PackedRows {
  std::uint64_t kept = 0;
  ConstBitmap bitmap;
};

// All 64 rows of a leaf. The view that it converts to lasts only as long as both it and the leaf.
class LeafBitmap {
 public:
  explicit LeafBitmap(const PackedRows& rows);
  LeafBitmap(const LeafBitmap&) = delete;
  LeafBitmap& operator=(const LeafBitmap&) = delete;

  // NOLINTNEXTLINE(google-explicit-constructor): as a string converts to its view
  operator ConstBitmap() const { return view_; }

 private:
  std::vector<std::uint64_t> unpacked_;  // empty where the leaf keeps every row
  ConstBitmap view_;
};

// A square of 2^level cells a side.
struct Node {
  static constexpr std::uint64_t uncounted = ~std::uint64_t{0};

  // `rows` has 64 words for each plane, a plane after the other.
  static NodePtr leaf(std::span<const std::uint64_t> rows);

  // The quadrants are all of one level.
  static NodePtr branch(Quadrants quadrants);

  bool is_leaf() const { return level == leaf_level; }
  PackedRows packed_rows() const;                                  // of a leaf
  LeafBitmap bitmap() const { return LeafBitmap(packed_rows()); }  // of a leaf
  const Quadrants& quadrants() const;                              // of any other node

  int level = leaf_level;
  int planes = 0;                // of a leaf
  std::uint64_t population = 0;  // `uncounted` where it does not fit
};

// Takes the cells of `area` of a bitmap, whose corner lies at `at`. The bitmap is valid during
// the call only.
using BlockVisitor = std::function<void(ConstBitmap bitmap, const Rect& area, Point at)>;

class Cells {
 public:
  Cells() = default;

  // `origin` is where the root's top left cell lies. It needs no alignment.
  Cells(NodePtr root, BigPoint origin) : root_(std::move(root)), origin_(std::move(origin)) {}

  const NodePtr& root() const { return root_; }
  const BigPoint& origin() const { return origin_; }
  bool empty() const { return !root_; }

  Cells moved(const BigPoint& by) const { return {root_, origin_ + by}; }

  // These two take time by the distinct nodes, however often each is repeated.
  BigInt population() const;
  std::optional<Box> bounding_box() const;

  // Visits the occupied blocks within `area`, which like the blocks is measured from `from`.
  // A repeated node is visited each time that it occurs.
  void for_each_block(const BigPoint& from, const Rect& area, const BlockVisitor& visit) const;

 private:
  NodePtr root_;
  BigPoint origin_;
};

// Exact for two snapshots of one finite grid. Other equal cells may be cut up differently.
bool same_tree(const Cells& a, const Cells& b);

}  // namespace lightcone
