#pragma once

// What the edits share: taking nodes apart and putting them together.

#include <algorithm>

#include "core/pattern/cells.hpp"

namespace lightcone::edit {

using Rows = std::vector<std::uint64_t>;

inline Bitmap bitmap_of(Rows& rows) {
  return {rows.data(), 1, leaf_side, static_cast<int>(rows.size() / leaf_side)};
}

inline Rows rows_of(const NodePtr& leaf, int planes) {
  Rows rows(planes * leaf_side);
  if (leaf) copy_cells(leaf->bitmap(), leaf_area, bitmap_of(rows), {});
  return rows;
}

inline int planes_of(const NodePtr& leaf) { return leaf ? leaf->planes : 1; }

inline const NodePtr& child(const NodePtr& node, int index) { return node ? node->quadrants()[index] : node; }

// Of the two's complement, so that a negative value acts as its remainder.
inline int bit_of(const BigInt& value, int index) { return mpz_tstbit(value.get_mpz_t(), index); }
inline std::int64_t within_leaf(const BigInt& value) { return mpz_fdiv_ui(value.get_mpz_t(), leaf_side); }

inline BigPoint quadrant_corner(int index, int level) {
  return {BigInt(index & 1) << level, BigInt(index >> 1) << level};
}

// Drops roots with one child, so that repeated edits do not deepen the tree.
inline Cells pruned(NodePtr root, BigPoint origin) {
  while (root && !root->is_leaf() && std::ranges::count(root->quadrants(), nullptr) == 3) {
    int index = 0;
    while (!child(root, index)) ++index;
    origin = origin + quadrant_corner(index, root->level - 1);
    root = NodePtr(child(root, index));
  }
  return {std::move(root), std::move(origin)};
}

}  // namespace lightcone::edit
