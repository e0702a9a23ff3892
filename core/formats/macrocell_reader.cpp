#include <fmt/core.h>

#include <array>
#include <bit>
#include <vector>

#include "core/formats/macrocell.hpp"
#include "core/formats/text.hpp"

namespace lightcone {
namespace {

constexpr double bytes_per_node = 128;

// Numbers of nodes, or states at level 1.
using Children = std::array<std::uint32_t, 4>;

// A line of the file. One smaller than our leaves waits to be painted into them.
struct FileNode {
  int level = 0;
  std::uint32_t index = 0;  // in `patches_` up to 8x8, in `trees_` from 64x64 up, and otherwise in `parents_`
};

class TreeReader {
 public:
  explicit TreeReader(const CellLimits& limits) : limits_(limits) {}

  void add_line(std::string_view line) {
    const FileNode& added =
        nodes_.emplace_back(is_digit(line.front()) ? parse_branch(line) : parse_picture(line));
    roots_ = added.level > top_level_ ? 1 : roots_ + (added.level == top_level_ ? 1 : 0);
    top_level_ = std::max(top_level_, added.level);

    constexpr double bytes_per_line = 48;  // with room for the lists to grow
    bytes_ += bytes_per_line;
    limits_.require_bytes(bytes_);
  }

  Cells finish() const {
    const FileNode& root = nodes_.back();
    if (root.level != top_level_ || roots_ != 1) {
      throw PlacedError(
          "the last node is not the one root of the tree: the file may be cut short, or hold a timeline");
    }
    if (root.level >= leaf_level) return {trees_[root.index], macrocell_corner(root.level)};
    std::vector<std::uint64_t> rows(limits_.planes * leaf_side);
    paint(root, rows.data(), 0);
    return {Node::leaf(rows), macrocell_corner(root.level)};
  }

 private:
  // A patch is a word for each plane, with a byte for each row.
  std::uint32_t add_patch() {
    bytes_ += 3.0 * sizeof(std::uint64_t) * limits_.planes;
    patches_.resize(patches_.size() + limits_.planes);
    return static_cast<std::uint32_t>(patches_.size() - limits_.planes);
  }

  FileNode parse_picture(std::string_view line) {
    std::uint64_t bits = 0;
    Point at;
    for (const char letter : line) {
      if (letter == '$') {
        at = {0, at.y + 1};
        continue;
      }
      if (letter != '.' && letter != '*')
        throw InputError(fmt::format("expected a node, not {}", excerpt(line)));
      if (at.x >= picture_side || at.y >= picture_side)
        throw InputError("a leaf is larger than 8 by 8 cells");
      bits |= std::uint64_t{letter == '*'} << (at.y * picture_side + at.x++);
    }
    const std::uint32_t patch = add_patch();
    patches_[patch] = bits;
    return {picture_level, patch};
  }

  FileNode parse_branch(std::string_view line) {
    std::string_view rest = line;
    const auto take_number = [&](bool last) {
      const auto number = parse_number<std::uint32_t>(take_integer(rest));
      if (!number || rest.empty() != last)
        throw InputError(fmt::format("expected a level and four children, not {}", excerpt(line)));
      return *number;
    };
    const std::uint32_t level = take_number(false);
    const Children children{take_number(false), take_number(false), take_number(false), take_number(true)};
    if (level < 1 || level > max_macrocell_level) {
      throw InputError(
          fmt::format("a node has level {}, but levels are from 1 to {}", level, max_macrocell_level));
    }
    FileNode branch{static_cast<int>(level)};
    for (const std::uint32_t child : children)
      level == 1 ? limits_.require_state(child) : require_child(child, branch.level);

    if (level <= picture_level) {
      branch.index = join_patches(children, branch.level);
    } else if (level < leaf_level) {
      branch.index = static_cast<std::uint32_t>(parents_.size());
      parents_.push_back(children);
    } else {
      branch.index = static_cast<std::uint32_t>(trees_.size());
      trees_.push_back(level == leaf_level ? make_leaf(children) : make_branch(children));
    }
    return branch;
  }

  void require_child(std::uint32_t child, int level) const {
    if (child >= nodes_.size()) throw InputError(fmt::format("node {} is used before it is defined", child));
    if (child != 0 && nodes_[child].level != level - 1) {
      throw InputError(fmt::format("node {} has level {}, and cannot be a child at level {}", child,
                                   nodes_[child].level, level));
    }
  }

  std::uint32_t join_patches(const Children& children, int level) {
    const std::uint32_t joined = add_patch();
    const int half = 1 << (level - 1);
    for (int index = 0; index < 4; ++index) {
      const std::uint32_t child = children[index];
      for (int plane = 0; child != 0 && plane < limits_.planes; ++plane) {
        const std::uint64_t bits = level == 1 ? (child >> plane) & 1 : patches_[nodes_[child].index + plane];
        patches_[joined + plane] |= bits << (half * ((index & 1) + (index >> 1) * picture_side));
      }
    }
    return joined;
  }

  NodePtr make_branch(const Children& children) {
    bytes_ += bytes_per_node;
    const auto child = [&](int index) { return trees_[nodes_[children[index]].index]; };
    return Node::branch({child(0), child(1), child(2), child(3)});
  }

  NodePtr make_leaf(const Children& children) {
    std::vector<std::uint64_t> rows(limits_.planes * leaf_side);
    paint_children(children, leaf_level, rows.data(), 0);
    NodePtr leaf = Node::leaf(rows);
    const int height = leaf ? std::popcount(leaf->packed_rows().kept) : 0;
    bytes_ += bytes_per_node + static_cast<double>(sizeof(std::uint64_t)) * height * limits_.planes;
    return leaf;
  }

  void paint(FileNode node, std::uint64_t* rows, int x) const {
    if (node.level > picture_level) return paint_children(parents_[node.index], node.level, rows, x);
    for (int plane = 0; plane < limits_.planes; ++plane, rows += leaf_side) {
      const std::uint64_t bits = patches_[node.index + plane];
      for (int y = 0; y < picture_side; ++y) rows[y] |= ((bits >> (y * picture_side)) & 0xFF) << x;
    }
  }

  void paint_children(const Children& children, int level, std::uint64_t* rows, int x) const {
    const int half = 1 << (level - 1);
    for (int index = 0; index < 4; ++index) {
      if (children[index] != 0)
        paint(nodes_[children[index]], rows + (index >> 1) * half, x + (index & 1) * half);
    }
  }

  CellLimits limits_;
  std::vector<FileNode> nodes_{1};  // node 0 is any empty square
  std::vector<std::uint64_t> patches_;
  std::vector<Children> parents_;
  std::vector<NodePtr> trees_{nullptr};
  int top_level_ = 0;
  int roots_ = 0;  // nodes of that level
  double bytes_ = 0;
};

}  // namespace

Cells read_macrocell(Draft& draft) {
  draft.input().skip_line();
  std::optional<TreeReader> tree;
  draft.for_each_row([&](std::string_view row) {
    row = trimmed(row);
    if (row.empty()) return;
    if (!tree) tree.emplace(draft.start_cells());
    tree->add_line(row);
  });
  if (tree) return tree->finish();
  draft.start_cells();
  return {};
}

}  // namespace lightcone
