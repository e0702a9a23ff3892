#include "core/pattern/edit.hpp"
#include "core/pattern/edit/nodes.hpp"
#include "core/pattern/orient.hpp"

namespace lightcone {
namespace {

using namespace edit;

// Changes each distinct leaf, and gives each branch its quadrants in a new order.
class Rewriter {
 public:
  Rewriter(std::array<int, 4> sources, std::function<void(Rows&)> change_leaf, RewrittenNodes& known)
      : sources_(sources), change_leaf_(std::move(change_leaf)), known_(known) {}

  NodePtr rewrite(const NodePtr& node) {
    if (!node) return nullptr;
    // A small node with one parent comes up again only where that parent is new.
    if (node.use_count() == 1 && node->level < leaf_level + 2) return rewrite_anew(node);
    if (const auto found = known_.find(node); found != known_.end()) return found->second;
    return known_[node] = rewrite_anew(node);
  }

 private:
  NodePtr rewrite_anew(const NodePtr& node) {
    if (node->is_leaf()) {
      Rows rows = rows_of(node, planes_of(node));
      change_leaf_(rows);
      return Node::leaf(rows);
    }
    Quadrants quadrants;
    for (int index = 0; index < 4; ++index) quadrants[index] = rewrite(child(node, sources_[index]));
    return Node::branch(std::move(quadrants));
  }

  std::array<int, 4> sources_;
  std::function<void(Rows&)> change_leaf_;
  RewrittenNodes& known_;
};

constexpr std::array<int, 4> in_place{0, 1, 2, 3};

// A History rule has its live cells in the first plane.
void drop_marks(Rows& rows) { rows.resize(leaf_side); }

void drop_states_from(int states, Bitmap leaf) {
  for (int y = 0; y < leaf_side && states < 1 << leaf.planes; ++y) {
    // Compares 64 cells with `states` at once, from the lowest bit up.
    std::uint64_t below = 0;
    for (int plane = 0; plane < leaf.planes; ++plane) {
      const std::uint64_t clear = ~*leaf.row(plane, y);
      below = (states >> plane & 1) != 0 ? below | clear : below & clear;
    }
    for (int plane = 0; plane < leaf.planes; ++plane) *leaf.row(plane, y) &= below;
  }
}

void turn_plane(std::uint64_t* rows, Turn turn) {
  orient_square(rows, {.flip_x = turn == Turn::flip_left_right || turn == Turn::anticlockwise,
                       .flip_y = turn == Turn::flip_top_bottom || turn == Turn::clockwise,
                       .transposed = turn == Turn::clockwise || turn == Turn::anticlockwise});
}

}  // namespace

Cells cells_for_rule(const Pattern& pattern, const Rule& rule) {
  const Cells& cells = pattern.cells;
  const bool unmark = pattern.rule.counted_planes() < rule.counted_planes();
  if (!unmark && rule.states() >= pattern.rule.states()) return cells;
  const auto change = [&](Rows& rows) {
    unmark ? drop_marks(rows) : drop_states_from(rule.states(), bitmap_of(rows));
  };
  RewrittenNodes known;
  return pruned(Rewriter(in_place, change, known).rewrite(cells.root()), cells.origin());
}

Cells Unmarker::live_cells(const Cells& cells) {
  const bool afresh = known_.size() >= most_known_;
  if (afresh) known_.clear();
  NodePtr root = Rewriter(in_place, drop_marks, known_).rewrite(cells.root());
  if (afresh) most_known_ = 2 * known_.size();
  return {std::move(root), cells.origin()};
}

Box turned(const Box& box, Turn turn) {
  if (turn == Turn::flip_left_right || turn == Turn::flip_top_bottom) return box;
  const BigInt shift = (box.width - box.height) / 2;  // rounds towards 0, so the next turn undoes it
  return {box.x + shift, box.y - shift, box.height, box.width};
}

Cells turned(const Cells& cells, const Box& box, Turn turn) {
  if (cells.empty()) return {};
  // The gaps between the root and the box: each becomes the gap on another side.
  const BigInt side = power_of_two(cells.root()->level);
  const BigPoint near = cells.origin() - box.corner();
  const BigPoint far = BigPoint{box.width - side, box.height - side} - near;
  const auto rewritten = [&](std::array<int, 4> sources, const BigPoint& gap) {
    const auto turn_leaf = [turn](Rows& rows) {
      for (std::size_t first = 0; first < rows.size(); first += leaf_side) turn_plane(&rows[first], turn);
    };
    RewrittenNodes known;
    return Cells(Rewriter(sources, turn_leaf, known).rewrite(cells.root()), turned(box, turn).corner() + gap);
  };
  if (turn == Turn::clockwise) return rewritten({2, 0, 3, 1}, {far.y, near.x});
  if (turn == Turn::anticlockwise) return rewritten({1, 3, 0, 2}, {near.y, far.x});
  if (turn == Turn::flip_left_right) return rewritten({1, 0, 3, 2}, {far.x, near.y});
  return rewritten({2, 3, 0, 1}, {near.x, far.y});
}

}  // namespace lightcone
