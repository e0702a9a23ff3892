#include <unordered_map>

#include "core/pattern/edit.hpp"
#include "core/pattern/edit/nodes.hpp"

namespace lightcone {
namespace {

using namespace edit;

// Keeps one side of a box's outline. An edge crosses all the nodes of a level at the same offset,
// so a node's result depends only on which edges cross it.
class Cutter {
 public:
  Cutter(const Cells& cells, const Box& box, bool keep_inside) : cells_(cells), keep_inside_(keep_inside) {
    const BigPoint first = box.corner() - cells.origin();
    edges_ = {first.x, first.y, first.x + box.width - 1, first.y + box.height - 1};
  }

  Cells cut() {
    if (cells_.empty()) return {};
    const BigInt side = power_of_two(cells_.root()->level);
    unsigned crossing = 0;
    for (int axis = 0; axis < 2; ++axis) {
      const BigInt& first = edges_[axis];
      const BigInt& last = edges_[axis + 2];
      if (first >= side || last < 0 || last < first) return keep_inside_ ? Cells() : cells_;
      crossing |= (first > 0 ? 1U : 0U) << axis | (last < side - 1 ? 4U : 0U) << axis;
    }
    return pruned(cut(cells_.root(), crossing), cells_.origin());
  }

 private:
  NodePtr cut(const NodePtr& node, unsigned crossing) {
    if (!node || crossing == 0) return keep_inside_ ? node : nullptr;
    auto& known = known_[crossing];
    if (const auto found = known.find(node.get()); found != known.end()) return found->second;
    NodePtr result = node->is_leaf() ? cut_leaf(node, crossing) : cut_branch(node, crossing);
    return known[node.get()] = result;
  }

  NodePtr cut_branch(const NodePtr& node, unsigned crossing) {
    Quadrants quadrants = node->quadrants();
    for (int index = 0; index < 4; ++index) {
      unsigned still_crossing = 0;
      bool outside = false;
      for (int edge = 0; edge < 4; ++edge) {
        if ((crossing >> edge & 1) == 0) continue;
        const int half = index >> (edge & 1) & 1;
        const int edge_half = bit_of(edges_[edge], node->level - 1);
        if (half == edge_half) still_crossing |= 1U << edge;
        outside |= edge < 2 ? half < edge_half : half > edge_half;
      }
      if (!outside) quadrants[index] = cut(quadrants[index], still_crossing);
      if (outside && keep_inside_) quadrants[index] = nullptr;
    }
    return quadrants == node->quadrants() ? node : Node::branch(std::move(quadrants));
  }

  NodePtr cut_leaf(const NodePtr& leaf, unsigned crossing) const {
    const auto at = [&](int edge, std::int64_t otherwise) {
      return (crossing >> edge & 1) != 0 ? within_leaf(edges_[edge]) : otherwise;
    };
    const Rect inside = Rect::between(at(0, 0), at(1, 0), at(2, leaf_side - 1) + 1, at(3, leaf_side - 1) + 1);
    Rows rows = rows_of(keep_inside_ ? nullptr : leaf, planes_of(leaf));
    if (keep_inside_) {
      copy_cells(leaf->bitmap(), inside, bitmap_of(rows), inside.corner());
    } else {
      clear_cells(bitmap_of(rows), inside);
    }
    NodePtr rest = Node::leaf(rows);
    return rest && rest->population == leaf->population ? leaf : rest;
  }

  const Cells& cells_;
  bool keep_inside_;
  std::array<BigInt, 4> edges_;  // the box's first column and row, then its last, from the root's corner
  std::array<std::unordered_map<const Node*, NodePtr>, 16> known_;
};

}  // namespace

Cells cropped(const Cells& cells, const Box& box) { return Cutter(cells, box, true).cut(); }

Cells cleared(const Cells& cells, const Box& box) { return Cutter(cells, box, false).cut(); }

std::uint8_t state_at(const Cells& cells, const BigPoint& at) {
  std::uint8_t state = 0;
  cells.for_each_block(at, {0, 0, 1, 1}, [&](ConstBitmap bitmap, const Rect& area, Point) {
    state = bitmap.state(area.corner());
  });
  return state;
}

}  // namespace lightcone
