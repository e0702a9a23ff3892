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

// The sum of 2^x * row_base^y * plane_base^p over the bits of the cells, modulo a prime. Moving a node
// just multiplies its sum, so a node that is repeated is summed once.
class Fingerprint {
 public:
  std::uint64_t of(const Cells& cells) {
    return product(sum_of(cells.root()),
                   product(power(2, cells.origin().x), power(row_base, cells.origin().y)));
  }

 private:
  static constexpr std::uint64_t prime = 0xFFFFFFFFFFFFFFC5U;
  static constexpr std::uint64_t row_base = 0x9E3779B97F4A7C15U;
  static constexpr std::uint64_t plane_base = 0xC2B2AE3D27D4EB4FU;

  static std::uint64_t product(std::uint64_t a, std::uint64_t b, std::uint64_t plus = 0) {
    return (static_cast<__uint128_t>(a) * b + plus) % prime;
  }

  static std::uint64_t power(std::uint64_t base, const BigInt& exponent) {
    BigInt result = base;
    mpz_powm(result.get_mpz_t(), result.get_mpz_t(), exponent.get_mpz_t(), BigInt(prime).get_mpz_t());
    return result.get_ui();
  }

  static std::uint64_t sum_of_leaf(ConstBitmap bitmap) {
    std::uint64_t sum = 0;
    for (int plane = bitmap.planes - 1; plane >= 0; --plane) {
      std::uint64_t rows = 0;
      for (int y = leaf_side - 1; y >= 0; --y) rows = product(rows, row_base, *bitmap.row(plane, y));
      sum = product(sum, plane_base, rows);
    }
    return sum;
  }

  std::uint64_t sum_of(const NodePtr& node) {
    if (!node) return 0;
    if (const auto known = known_.find(node.get()); known != known_.end()) return known->second;
    const std::uint64_t sum = node->is_leaf() ? sum_of_leaf(node->bitmap()) : sum_of_branch(*node);
    if (node.use_count() > 1) known_[node.get()] = sum;
    return sum;
  }

  std::uint64_t sum_of_branch(const Node& node) {
    while (std::ssize(moves_) < node.level) {
      const auto [east, south] = moves_.back();
      moves_.emplace_back(product(east, east), product(south, south));
    }
    const auto [east, south] = moves_[node.level - 1];
    const Quadrants& parts = node.quadrants();
    return product(product(sum_of(parts[3]), east, sum_of(parts[2])), south,
                   product(sum_of(parts[1]), east, sum_of(parts[0])));
  }

  std::unordered_map<const Node*, std::uint64_t> known_;
  std::vector<std::pair<std::uint64_t, std::uint64_t>> moves_{{2, row_base}};  // by 2^index cells
};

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

std::uint64_t fingerprint(const Cells& cells) { return Fingerprint().of(cells); }

}  // namespace lightcone::app
