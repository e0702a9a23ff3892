#include "core/engines/hashlife/conversion.hpp"

#include <fmt/core.h>

#include <new>
#include <unordered_map>

#include "lightcone/error.hpp"

namespace lightcone::hashlife {
namespace {

class Importer {
 public:
  explicit Importer(Forest& forest) : forest_(forest) {}

  Id convert(const NodePtr& node) {
    if (!node) return 0;
    if (node.use_count() == 1) return convert_anew(*node);
    if (const auto found = known_.find(node.get()); found != known_.end()) return found->second;
    return known_[node.get()] = convert_anew(*node);
  }

 private:
  Id convert_anew(const Node& node) {
    Quad quad{};
    for (int index = 0; !node.is_leaf() && index < 4; ++index) quad[index] = convert(node.quadrants()[index]);
    if (!forest_.can_afford(Forest::most_nodes_in_square, Forest::most_leaves_in_square)) {
      throw InputError(fmt::format("the pattern does not fit in the memory limit of {}",
                                   describe_bytes(static_cast<double>(forest_.budget()))));
    }
    forest_.make_room_for(Forest::most_nodes_in_square, Forest::most_leaves_in_square);
    if (node.is_leaf()) return import_leaf(node);
    Id id = 0;
    forest_.join(&quad, 1, &id, {});
    return id;
  }

  // Apart from the recursion, which may be thousands deep, since it takes kilobytes of stack.
  [[gnu::noinline]] Id import_leaf(const Node& leaf) {
    Square squares[max_planes];
    copy_cells(leaf.bitmap(), leaf_area, bitmap_of(squares, forest_.planes()), {});
    return forest_.add_square(squares);
  }

  Forest& forest_;
  std::unordered_map<const Node*, Id> known_;
};

// Apart from the recursion, as above.
[[gnu::noinline]] NodePtr export_leaf(const Forest& forest, Id id, int planes) {
  Square squares[max_planes];
  forest.read_square(id, squares);
  std::vector<std::uint64_t> rows(static_cast<std::size_t>(planes) * square_side);
  std::memcpy(rows.data(), squares, planes * sizeof(Square));
  return Node::leaf(rows);
}

}  // namespace

Id import_tree(Forest& forest, const NodePtr& root) { return Importer(forest).convert(root); }

NodePtr Exporter::tree_of(Id& root, int level) {
  // A tree may pass the budget by a little, so that a small one never costs a full forest its results.
  const std::uint64_t allowed = forest_.budget() + forest_.budget() / 8;
  room_ = (allowed - std::min(allowed, forest_.bytes())) / bytes_per_node();
  bool afresh = known_.size() >= most_known_ || collections_ != forest_.collections();
  if (afresh) forget();
  NodePtr tree;
  try {
    tree = convert(root, level);
  } catch (const std::bad_alloc&) {
    afresh = true;
    forget();
    forest_.keep_only(root);
    room_ = SIZE_MAX;
    tree = convert(root, level);
  }
  if (afresh) most_known_ = 4 * known_.size() + std::min<std::uint64_t>(forest_.budget() >> 14, 1 << 16);
  collections_ = forest_.collections();
  if (known_.size() * bytes_per_node() > forest_.budget() / 8) forget();
  return tree;
}

std::size_t Exporter::bytes_per_node() const { return planes_ * sizeof(Square) + 128; }

void Exporter::forget() {
  known_ = decltype(known_)();
  most_known_ = 0;
}

NodePtr Exporter::convert(Id id, int level) {
  if (id == 0) return nullptr;
  if (const auto found = known_.find(id); found != known_.end()) return found->second;
  if (known_.size() >= room_) throw std::bad_alloc();
  const Quad quad = forest_.node(id).quad;
  NodePtr node;
  if (level == square_level) {
    node = export_leaf(forest_, id, planes_);
  } else {
    node = Node::branch({convert(quad[0], level - 1), convert(quad[1], level - 1),
                         convert(quad[2], level - 1), convert(quad[3], level - 1)});
  }
  known_.emplace(id, node);
  return node;
}

}  // namespace lightcone::hashlife
