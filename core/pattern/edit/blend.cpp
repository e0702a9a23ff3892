#include <tsl/robin_map.h>

#include <bit>

#include "core/pattern/cells_builder.hpp"
#include "core/pattern/edit.hpp"
#include "core/pattern/edit/nodes.hpp"
#include "lightcone/error.hpp"

namespace lightcone {
namespace {

using namespace edit;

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
  tsl::robin_map<Key, NodePtr, KeyHash> known_;
};

// Makes the root quadrant `index` of a new one.
Cells widened(const Cells& cells, int index) {
  Quadrants quadrants;
  quadrants[index] = cells.root();
  return {Node::branch(std::move(quadrants)), cells.origin() - quadrant_corner(index, cells.root()->level)};
}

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

}  // namespace

Cells overlaid(const Cells& base, const Cells& top) {
  // The host's nodes stay as they are, so it is the fuller tree.
  const bool top_is_fuller = base.root() && top.root() && top.root()->population > base.root()->population;
  return top_is_fuller ? blended(top, base, Blend::host_on_top) : blended(base, top, Blend::guest_on_top);
}

Cells erased(const Cells& cells, const Cells& stencil) {
  return blended(cells, stencil, Blend::guest_erases);
}

Cells dots(std::span<const Point> points, std::uint8_t state) {
  CellsBuilder builder(static_cast<int>(std::bit_width(state | 1U)));
  for (const Point at : points) {
    builder.leaf({at.x >> leaf_level, at.y >> leaf_level})
        .set_state({at.x & (leaf_side - 1), at.y & (leaf_side - 1)}, state);
  }
  return builder.build();
}

}  // namespace lightcone
