#include <algorithm>
#include <bit>
#include <unordered_set>

#include "core/pattern/edit.hpp"

namespace lightcone {
namespace {

using Nodes = std::vector<const Node*>;

std::uint64_t own_bytes(const Node& node) {
  constexpr std::uint64_t node_bytes = 112;
  const int words = node.is_leaf() ? node.planes * std::popcount(node.packed_rows().kept) : 0;
  return node_bytes + words * sizeof(std::uint64_t);
}

std::uint64_t bytes_below(const NodePtr& node, std::unordered_set<const Node*>& seen) {
  if (!node || (node.use_count() > 1 && !seen.insert(node.get()).second)) return 0;
  std::uint64_t bytes = own_bytes(*node);
  if (node->is_leaf()) return bytes;
  for (const NodePtr& quadrant : node->quadrants()) bytes += bytes_below(quadrant, seen);
  return bytes;
}

int level_of(const Cells& cells) { return cells.empty() ? 0 : cells.root()->level; }

// The distinct nodes of a level, in order: the root if it is there, and the children of `parents`.
Nodes nodes_at(int level, const Cells& cells, const Nodes& parents) {
  Nodes nodes;
  if (level_of(cells) == level) nodes.push_back(cells.root().get());
  for (const Node* parent : parents) {
    for (const NodePtr& child : parent->quadrants()) {
      if (child) nodes.push_back(child.get());
    }
  }
  std::ranges::sort(nodes);
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
  return nodes;
}

Nodes without(const Nodes& nodes, const Nodes& others) {
  Nodes rest;
  std::ranges::set_difference(nodes, others, std::back_inserter(rest));
  return rest;
}

}  // namespace

std::uint64_t bytes_held(const Cells& cells) {
  std::unordered_set<const Node*> seen;
  return bytes_below(cells.root(), seen);
}

// Descends both trees a level at a time, and leaves the nodes that they share.
std::uint64_t bytes_apart(const Cells& cells, const Cells& others) {
  std::uint64_t bytes = 0;
  Nodes only_ours;
  Nodes only_theirs;
  for (int level = std::max(level_of(cells), level_of(others)); level >= leaf_level; --level) {
    const Nodes ours = nodes_at(level, cells, only_ours);
    const Nodes theirs = nodes_at(level, others, only_theirs);
    only_ours = without(ours, theirs);
    only_theirs = without(theirs, ours);
    for (const Node* node : only_ours) bytes += own_bytes(*node);
  }
  return bytes;
}

}  // namespace lightcone
