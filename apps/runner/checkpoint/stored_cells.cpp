#include "apps/runner/checkpoint/stored_cells.hpp"

#include <unordered_map>

#include "apps/runner/checkpoint/archive.hpp"

namespace lightcone::app {
namespace {

// A node is this byte, and then a leaf's words, a branch's four nodes, or the number of a node that
// came before. Leaves and branches are numbered from 0, as each is completed.
enum class Tag : std::uint8_t { empty, leaf, branch, repeat };

class TreeWriter {
 public:
  explicit TreeWriter(OutputArchive& archive) : archive_(archive) {}

  void write(const NodePtr& node) {
    if (!node) {
      archive_(Tag::empty);
      return;
    }
    if (const auto known = numbers_.find(node.get()); known != numbers_.end()) {
      archive_(Tag::repeat, known->second);
      return;
    }
    if (node->is_leaf()) {
      const LeafBitmap rows = node->bitmap();
      const ConstBitmap bitmap = rows;
      archive_(Tag::leaf, std::vector(bitmap.words, bitmap.words + bitmap.planes * leaf_side));
    } else {
      archive_(Tag::branch);
      for (const NodePtr& child : node->quadrants()) write(child);
    }
    if (node.use_count() > 1) numbers_[node.get()] = written_;
    ++written_;
  }

 private:
  OutputArchive& archive_;
  std::unordered_map<const Node*, std::uint64_t> numbers_;
  std::uint64_t written_ = 0;
};

NodePtr read_node(InputArchive& archive, std::vector<NodePtr>& nodes) {
  Tag tag{};
  archive(tag);
  if (tag == Tag::empty) return nullptr;
  if (tag == Tag::leaf) {
    std::vector<std::uint64_t> rows;
    archive(rows);
    return nodes.emplace_back(Node::leaf(rows));
  }
  if (tag == Tag::branch) {
    Quadrants quadrants;
    for (NodePtr& child : quadrants) child = read_node(archive, nodes);
    return nodes.emplace_back(Node::branch(std::move(quadrants)));
  }
  std::uint64_t number = 0;
  archive(number);
  return nodes.at(number);
}

}  // namespace

void save_cells(OutputArchive& archive, const Cells& cells) {
  archive(cells.origin().x, cells.origin().y);
  TreeWriter(archive).write(cells.root());
}

Cells load_cells(InputArchive& archive) {
  BigPoint origin;
  archive(origin.x, origin.y);
  std::vector<NodePtr> nodes;
  return {read_node(archive, nodes), std::move(origin)};
}

}  // namespace lightcone::app
