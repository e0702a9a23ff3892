#include "apps/runner/checkpoint/fingerprint.hpp"

#include <unordered_map>

namespace lightcone::app {
namespace {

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

std::uint64_t fingerprint(const Cells& cells) { return Fingerprint().of(cells); }

}  // namespace lightcone::app
