#include "core/pattern/edit.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>
#include <unordered_set>

#include "core/pattern/cells_builder.hpp"
#include "core/pattern/orient.hpp"
#include "lightcone/error.hpp"

namespace lightcone {
namespace {

using Rows = std::vector<std::uint64_t>;

Bitmap bitmap_of(Rows& rows) {
  return {rows.data(), 1, leaf_side, static_cast<int>(rows.size() / leaf_side)};
}

Rows rows_of(const NodePtr& leaf, int planes) {
  Rows rows(planes * leaf_side);
  if (leaf) copy_cells(leaf->bitmap(), leaf_area, bitmap_of(rows), {});
  return rows;
}

int planes_of(const NodePtr& leaf) { return leaf ? leaf->planes : 1; }

const NodePtr& child(const NodePtr& node, int index) { return node ? node->quadrants()[index] : node; }

// Of the two's complement, so that a negative value acts as its remainder.
int bit_of(const BigInt& value, int index) { return mpz_tstbit(value.get_mpz_t(), index); }
std::int64_t within_leaf(const BigInt& value) { return mpz_fdiv_ui(value.get_mpz_t(), leaf_side); }

BigPoint quadrant_corner(int index, int level) {
  return {BigInt(index & 1) << level, BigInt(index >> 1) << level};
}

// Drops roots with one child, so that repeated edits do not deepen the tree.
Cells pruned(NodePtr root, BigPoint origin) {
  while (root && !root->is_leaf() && std::ranges::count(root->quadrants(), nullptr) == 3) {
    int index = 0;
    while (!child(root, index)) ++index;
    origin = origin + quadrant_corner(index, root->level - 1);
    root = NodePtr(child(root, index));
  }
  return {std::move(root), std::move(origin)};
}

// Makes the root quadrant `index` of a new one.
Cells widened(const Cells& cells, int index) {
  Quadrants quadrants;
  quadrants[index] = cells.root();
  return {Node::branch(std::move(quadrants)), cells.origin() - quadrant_corner(index, cells.root()->level)};
}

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
    NodePtr result = node->is_leaf() ? cut_leaf(node, crossing) : cut_branch(*node, crossing);
    return known[node.get()] = result;
  }

  NodePtr cut_branch(const Node& node, unsigned crossing) {
    Quadrants quadrants = node.quadrants();
    for (int index = 0; index < 4; ++index) {
      unsigned still_crossing = 0;
      bool outside = false;
      for (int edge = 0; edge < 4; ++edge) {
        if ((crossing >> edge & 1) == 0) continue;
        const int half = index >> (edge & 1) & 1;
        const int edge_half = bit_of(edges_[edge], node.level - 1);
        if (half == edge_half) still_crossing |= 1U << edge;
        outside |= edge < 2 ? half < edge_half : half > edge_half;
      }
      if (!outside) quadrants[index] = cut(quadrants[index], still_crossing);
      if (outside && keep_inside_) quadrants[index] = nullptr;
    }
    return Node::branch(std::move(quadrants));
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
    return Node::leaf(rows);
  }

  const Cells& cells_;
  bool keep_inside_;
  std::array<BigInt, 4> edges_;  // the box's first column and row, then its last, from the root's corner
  std::array<std::unordered_map<const Node*, NodePtr>, 16> known_;
};

enum class Blend { guest_on_top, host_on_top, guest_erases };

// Blends a guest tree into a host whose nodes need not line up with it. Each host node lies
// within a window of 2x2 guest nodes of its own level, at an offset that the level fixes.
class Blender {
 public:
  Blender(BigPoint offset, Blend blend) : offset_(std::move(offset)), blend_(blend) {}

  NodePtr blend(const NodePtr& host, const Quadrants& window, int level) {
    if (window == Quadrants{} || (!host && blend_ == Blend::guest_erases)) return host;
    if (!host && lined_up(level)) return window[0];
    const Key key{host.get(), window[0].get(), window[1].get(), window[2].get(), window[3].get()};
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    if (known_.size() > max_new_nodes) throw LimitError("the two patterns are too large to combine");
    NodePtr result = level == leaf_level ? blend_leaf(host, window) : blend_branch(host, window, level);
    return known_[key] = result;
  }

 private:
  static constexpr std::size_t max_new_nodes = std::size_t{1} << 22;
  using Key = std::array<const Node*, 5>;
  struct KeyHash {
    std::size_t operator()(const Key& key) const {
      std::size_t hash = 0;
      for (const Node* node : key)
        hash = PointHash()({std::int64_t(hash), std::bit_cast<std::int64_t>(node)});
      return hash;
    }
  };

  bool lined_up(int level) const {
    return mpz_divisible_2exp_p(offset_.x.get_mpz_t(), level) != 0 &&
           mpz_divisible_2exp_p(offset_.y.get_mpz_t(), level) != 0;
  }

  NodePtr blend_branch(const NodePtr& host, const Quadrants& window, int level) {
    Quadrants quadrants;
    for (int index = 0; index < 4; ++index) {
      Quadrants smaller;
      for (int part = 0; part < 4; ++part) {
        const int x = bit_of(offset_.x, level - 1) + (index & 1) + (part & 1);
        const int y = bit_of(offset_.y, level - 1) + (index >> 1) + (part >> 1);
        smaller[part] = child(window[(x >> 1) + (y & 2)], (x & 1) + 2 * (y & 1));
      }
      quadrants[index] = blend(child(host, index), smaller, level - 1);
    }
    return host && quadrants == host->quadrants() ? host : Node::branch(std::move(quadrants));
  }

  NodePtr blend_leaf(const NodePtr& host, const Quadrants& window) const {
    int planes = planes_of(host);
    for (const NodePtr& leaf : window) planes = std::max(planes, planes_of(leaf));
    Rows guest(planes * leaf_side);
    for (int part = 0; part < 4; ++part) {
      const Point corner{(part & 1) * leaf_side - within_leaf(offset_.x),
                         (part >> 1) * leaf_side - within_leaf(offset_.y)};
      const Rect shared = leaf_area.intersected(leaf_area.moved(corner));
      if (!window[part]) continue;
      copy_cells(window[part]->bitmap(), shared.moved(-corner), bitmap_of(guest), shared.corner());
    }
    const Rows before = rows_of(host, planes);
    const Rows& upper = blend_ == Blend::host_on_top ? before : guest;
    Rows rows = blend_ == Blend::host_on_top ? guest : before;
    for (std::size_t y = 0; y < leaf_side; ++y) {
      std::uint64_t covered = 0;
      for (std::size_t word = y; word < rows.size(); word += leaf_side) covered |= upper[word];
      for (std::size_t word = y; word < rows.size(); word += leaf_side) {
        rows[word] = (rows[word] & ~covered) | (blend_ == Blend::guest_erases ? 0 : upper[word]);
      }
    }
    return rows == before ? host : Node::leaf(rows);
  }

  BigPoint offset_;  // of the host's root from the guest's
  Blend blend_;
  std::unordered_map<Key, NodePtr, KeyHash> known_;
};

Cells blended(Cells host, Cells guest, Blend blend) {
  const std::optional<Box> box = guest.bounding_box();
  if (!box) return host;
  if (host.empty()) return blend == Blend::guest_erases ? host : guest;
  const auto covered = [&] {
    const BigInt side = power_of_two(host.root()->level);
    return Box{host.origin().x, host.origin().y, side, side}.contains(*box);
  };
  while (host.root()->level < guest.root()->level || !covered()) {
    host = widened(host, (box->x < host.origin().x ? 1 : 0) + (box->y < host.origin().y ? 2 : 0));
  }
  while (guest.root()->level < host.root()->level) guest = widened(guest, 0);
  const BigPoint offset = host.origin() - guest.origin();
  Quadrants window;
  window[(offset.x < 0 ? 1 : 0) + (offset.y < 0 ? 2 : 0)] = guest.root();
  return pruned(Blender(offset, blend).blend(host.root(), window, host.root()->level), host.origin());
}

// Changes each distinct leaf, and gives each branch its quadrants in a new order.
class Rewriter {
 public:
  Rewriter(std::array<int, 4> sources, std::function<void(Bitmap)> change_leaf)
      : sources_(sources), change_leaf_(std::move(change_leaf)) {}

  NodePtr rewrite(const NodePtr& node) {
    if (!node) return nullptr;
    if (const auto found = known_.find(node.get()); found != known_.end()) return found->second;
    if (node->is_leaf()) {
      Rows rows = rows_of(node, planes_of(node));
      change_leaf_(bitmap_of(rows));
      return known_[node.get()] = Node::leaf(rows);
    }
    Quadrants quadrants;
    for (int index = 0; index < 4; ++index) quadrants[index] = rewrite(child(node, sources_[index]));
    return known_[node.get()] = Node::branch(std::move(quadrants));
  }

 private:
  std::array<int, 4> sources_;
  std::function<void(Bitmap)> change_leaf_;
  std::unordered_map<const Node*, NodePtr> known_;
};

void turn_plane(std::uint64_t* rows, Turn turn) {
  orient_square(rows, {.flip_x = turn == Turn::flip_left_right || turn == Turn::anticlockwise,
                       .flip_y = turn == Turn::flip_top_bottom || turn == Turn::clockwise,
                       .transposed = turn == Turn::clockwise || turn == Turn::anticlockwise});
}

std::uint64_t bytes_below(const NodePtr& node, std::unordered_set<const Node*>& seen) {
  constexpr std::uint64_t node_bytes = 112;
  if (!node || (node.use_count() > 1 && !seen.insert(node.get()).second)) return 0;
  if (node->is_leaf()) return node_bytes + planes_of(node) * leaf_side * sizeof(std::uint64_t);
  std::uint64_t bytes = node_bytes;
  for (const NodePtr& quadrant : node->quadrants()) bytes += bytes_below(quadrant, seen);
  return bytes;
}

}  // namespace

Cells cropped(const Cells& cells, const Box& box) { return Cutter(cells, box, true).cut(); }

Cells cleared(const Cells& cells, const Box& box) { return Cutter(cells, box, false).cut(); }

Cells overlaid(const Cells& base, const Cells& top) {
  // The host's nodes stay as they are, so it is the fuller tree.
  const bool top_is_fuller = base.root() && top.root() && top.root()->population > base.root()->population;
  return top_is_fuller ? blended(top, base, Blend::host_on_top) : blended(base, top, Blend::guest_on_top);
}

Cells painted(const Cells& cells, const BigPoint& origin, std::span<const Point> points, std::uint8_t state) {
  const unsigned ink = std::max<unsigned>(state, 1);
  CellsBuilder builder(static_cast<int>(std::bit_width(ink)));
  for (const Point at : points) {
    builder.leaf({at.x >> leaf_level, at.y >> leaf_level})
        .set_state({at.x & (leaf_side - 1), at.y & (leaf_side - 1)}, ink);
  }
  return blended(cells, builder.build(origin), state == 0 ? Blend::guest_erases : Blend::guest_on_top);
}

std::uint8_t state_at(const Cells& cells, const BigPoint& at) {
  std::uint8_t state = 0;
  cells.for_each_block(at, {0, 0, 1, 1}, [&](ConstBitmap bitmap, const Rect& area, Point) {
    state = bitmap.state(area.corner());
  });
  return state;
}

Cells cells_for_rule(const Pattern& pattern, const Rule& rule) {
  const Cells& cells = pattern.cells;
  const int states = rule.states();
  const bool unmark = pattern.rule.counted_planes() < rule.counted_planes();
  if (!unmark && states >= pattern.rule.states()) return cells;
  const auto drop_high_states = [&](Bitmap leaf) {
    for (int plane = pattern.rule.counted_planes(); unmark && plane < leaf.planes; ++plane) {
      std::fill_n(leaf.row(plane, 0), leaf_side, 0);
    }
    for (int y = 0; y < leaf_side && states < 1 << leaf.planes; ++y) {
      // Compares 64 cells with `states` at once, from the lowest bit up.
      std::uint64_t below = 0;
      for (int plane = 0; plane < leaf.planes; ++plane) {
        const std::uint64_t clear = ~*leaf.row(plane, y);
        below = (states >> plane & 1) != 0 ? below | clear : below & clear;
      }
      for (int plane = 0; plane < leaf.planes; ++plane) *leaf.row(plane, y) &= below;
    }
  };
  return pruned(Rewriter({0, 1, 2, 3}, drop_high_states).rewrite(cells.root()), cells.origin());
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
    Rewriter rewriter(sources, [turn](Bitmap leaf) {
      for (int plane = 0; plane < leaf.planes; ++plane) turn_plane(leaf.row(plane, 0), turn);
    });
    return Cells(rewriter.rewrite(cells.root()), turned(box, turn).corner() + gap);
  };
  if (turn == Turn::clockwise) return rewritten({2, 0, 3, 1}, {far.y, near.x});
  if (turn == Turn::anticlockwise) return rewritten({1, 3, 0, 2}, {near.y, far.x});
  if (turn == Turn::flip_left_right) return rewritten({1, 0, 3, 2}, {far.x, near.y});
  return rewritten({2, 3, 0, 1}, {near.x, far.y});
}

std::uint64_t bytes_held(const Cells& cells) {
  std::unordered_set<const Node*> seen;
  return bytes_below(cells.root(), seen);
}

}  // namespace lightcone
