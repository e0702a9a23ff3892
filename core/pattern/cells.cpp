#include "core/pattern/cells.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>

namespace lightcone {
namespace {

// Its rows follow it in memory, since a second allocation would outweigh a few rows.
struct Leaf : Node {
  std::uint64_t kept = 0;

  std::span<const std::uint64_t> words() const {
    return {reinterpret_cast<const std::uint64_t*>(this + 1), std::size_t(planes) * std::popcount(kept)};
  }
};
static_assert(std::is_trivially_destructible_v<Leaf>);

constexpr std::uint64_t all_rows = ~std::uint64_t{0};

// With more, reading the rows in place is worth more than the memory that packing saves.
constexpr int most_packed_rows = leaf_side / 2;

std::uint64_t occupied_rows(std::span<const std::uint64_t> rows) {
  std::uint64_t occupied = 0;
  for (std::size_t first = 0; first < rows.size(); first += 8) {
    std::uint64_t eight = 0;
    for (int row = 0; row < 8; ++row) eight |= std::uint64_t{rows[first + row] != 0} << row;
    occupied |= eight << (first % leaf_side);
  }
  return occupied;
}

struct Branch : Node {
  Quadrants children;
};

BigInt exact_population(const NodePtr& node, std::unordered_map<const Node*, BigInt>& known) {
  if (!node) return 0;
  if (node->population != Node::uncounted) return node->population;
  if (const auto found = known.find(node.get()); found != known.end()) return found->second;
  BigInt sum;
  for (const NodePtr& child : node->quadrants()) sum += exact_population(child, known);
  return known[node.get()] = sum;
}

// How many empty columns or rows lie between one side of the root and its cells. Descends a
// level at a time, keeping only the distinct nodes that are nearest to that side.
BigInt margin(const Node& root, bool vertical, bool from_far_side) {
  const unsigned axis_bit = vertical ? 2 : 1;
  std::vector<const Node*> front{&root};
  std::vector<const Node*> children;
  const auto find_children_in_half = [&](bool far_half) {
    children.clear();
    for (const Node* node : front) {
      for (unsigned index = 0; index < 4; ++index) {
        const Node* child = node->quadrants()[index].get();
        if (child != nullptr && ((index & axis_bit) != 0) == far_half) children.push_back(child);
      }
    }
    std::sort(children.begin(), children.end());
    children.erase(std::unique(children.begin(), children.end()), children.end());
  };

  BigInt gap;
  for (int level = root.level; level > leaf_level; --level) {
    find_children_in_half(from_far_side);
    if (children.empty()) {
      find_children_in_half(!from_far_side);
      mpz_setbit(gap.get_mpz_t(), level - 1);
    }
    std::swap(front, children);
  }
  Rect bounds;
  for (const Node* leaf : front) bounds = bounds.united(occupied_bounds(leaf->bitmap(), leaf_area));
  if (from_far_side) return gap + (leaf_side - (vertical ? bounds.bottom() : bounds.right()));
  return gap + (vertical ? bounds.y : bounds.x);
}

void visit_near(const Node& node, Point corner, const Rect& area, const BlockVisitor& visit) {
  const std::int64_t side = std::int64_t{1} << node.level;
  const Rect shared = area.intersected({corner.x, corner.y, side, side});
  if (shared.empty()) return;
  if (node.is_leaf()) return visit(node.bitmap(), shared.moved(-corner), shared.corner());
  for (int index = 0; index < 4; ++index) {
    if (const NodePtr& child = node.quadrants()[index]) {
      visit_near(*child, corner + Point{(index & 1) * (side / 2), (index >> 1) * (side / 2)}, area, visit);
    }
  }
}

// Descends with big coordinates until a node that touches the area is sure to have small ones.
void visit_far(const Node& node, const BigPoint& corner, const Rect& area, const BlockVisitor& visit) {
  const BigInt side = power_of_two(node.level);
  if (Box{corner.x, corner.y, side, side}.seen_from({}).intersected(area).empty()) return;
  if (node.level <= 60) return visit_near(node, {corner.x.get_si(), corner.y.get_si()}, area, visit);
  const BigInt half = side / 2;
  for (int index = 0; index < 4; ++index) {
    if (const NodePtr& child = node.quadrants()[index]) {
      visit_far(*child, corner + BigPoint{half * (index & 1), half * (index >> 1)}, area, visit);
    }
  }
}

bool same_node(const NodePtr& a, const NodePtr& b) {
  if (a == b) return true;
  if (!a || !b || a->level != b->level || a->population != b->population) return false;
  if (!a->is_leaf()) return std::ranges::equal(a->quadrants(), b->quadrants(), same_node);
  const auto& one = static_cast<const Leaf&>(*a);
  const auto& other = static_cast<const Leaf&>(*b);
  return one.kept == other.kept && std::ranges::equal(one.words(), other.words());
}

}  // namespace

bool same_tree(const Cells& a, const Cells& b) {
  return a.origin() == b.origin() && same_node(a.root(), b.root());
}

LeafBitmap::LeafBitmap(const PackedRows& rows) : view_(rows.bitmap) {
  if (rows.kept == all_rows) return;
  unpacked_.resize(view_.planes * leaf_side);
  const std::uint64_t* word = view_.words;
  for (std::size_t plane = 0; plane < unpacked_.size(); plane += leaf_side) {
    for (std::uint64_t rest = rows.kept; rest != 0; rest &= rest - 1)
      unpacked_[plane + std::countr_zero(rest)] = *word++;
  }
  view_ = {unpacked_.data(), 1, leaf_side, view_.planes};
}

NodePtr Node::leaf(std::span<const std::uint64_t> rows) {
  const std::uint64_t occupied = occupied_rows(rows);
  if (occupied == 0) return nullptr;
  const std::uint64_t kept = std::popcount(occupied) <= most_packed_rows ? occupied : all_rows;
  const int height = std::popcount(kept);
  const int planes = static_cast<int>(rows.size() / leaf_side);

  constexpr std::size_t header = sizeof(Leaf) / sizeof(std::uint64_t);
  auto memory = std::make_shared_for_overwrite<std::uint64_t[]>(header + planes * height);
  std::uint64_t* word = &memory[header];
  if (kept == all_rows) {
    std::ranges::copy(rows, word);
  } else {
    for (std::size_t plane = 0; plane < rows.size(); plane += leaf_side) {
      for (std::uint64_t rest = kept; rest != 0; rest &= rest - 1)
        *word++ = rows[plane + std::countr_zero(rest)];
    }
  }
  const std::uint64_t population =
      count_cells({&memory[header], 1, height, planes}, {0, 0, leaf_side, height});
  const Leaf* const leaf = new (memory.get()) Leaf{{leaf_level, planes, population}, kept};
  return {std::move(memory), leaf};
}

NodePtr Node::branch(Quadrants quadrants) {
  Branch branch{{}, std::move(quadrants)};
  for (const NodePtr& child : branch.children) {
    if (!child) continue;
    branch.level = child->level + 1;
    branch.population += std::min(child->population, uncounted - branch.population);
  }
  return branch.population == 0 ? nullptr : std::make_shared<Branch>(std::move(branch));
}

PackedRows Node::packed_rows() const {
  const auto& leaf = static_cast<const Leaf&>(*this);
  return {leaf.kept, {leaf.words().data(), 1, std::popcount(leaf.kept), planes}};
}

const Quadrants& Node::quadrants() const { return static_cast<const Branch*>(this)->children; }

BigInt Cells::population() const {
  std::unordered_map<const Node*, BigInt> known;
  return exact_population(root_, known);
}

std::optional<Box> Cells::bounding_box() const {
  if (!root_) return std::nullopt;
  const BigInt side = power_of_two(root_->level);
  const BigInt left = margin(*root_, false, false);
  const BigInt top = margin(*root_, true, false);
  return Box{origin_.x + left, origin_.y + top, side - left - margin(*root_, false, true),
             side - top - margin(*root_, true, true)};
}

void Cells::for_each_block(const BigPoint& from, const Rect& area, const BlockVisitor& visit) const {
  if (root_) visit_far(*root_, origin_ - from, area, visit);
}

}  // namespace lightcone
