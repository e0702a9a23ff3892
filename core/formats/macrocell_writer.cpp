// A pattern's tree may start anywhere, but a file's is centred on (0, 1). Each node of the file is
// therefore a window, the size of one of our nodes, onto a 2x2 group of them:
//
//     +------+------+
//     |   +--|---+  |     The offset is the same for all windows of a level, so a group that
//     +---|--+---|--+     recurs gives the same node again, and is worked out once.
//     |   +--|---+  |
//     +------+------+

#include <fmt/compile.h>
#include <fmt/format.h>
#include <tsl/robin_map.h>

#include <algorithm>
#include <array>
#include <bit>

#include "core/base/hash.hpp"
#include "core/base/memory.hpp"
#include "core/formats/comments.hpp"
#include "core/formats/macrocell.hpp"
#include "core/formats/text_output.hpp"

namespace lightcone {
namespace {

using Group = std::array<const Node*, 4>;

// A line's number in the file; 0 is an empty square.
using NodeNumber = std::uint32_t;

// A level and four children, or an 8x8 picture in the first two of them.
using Line = std::array<std::uint32_t, 5>;

struct BytesHash {
  template <class Key>
  std::size_t operator()(const Key& key) const {
    return std::hash<std::string_view>{}({reinterpret_cast<const char*>(&key), sizeof key});
  }
};

struct LineHash {
  std::size_t operator()(const Line& line) const {
    const auto pair = [&](int first) { return std::uint64_t{line[first]} << 32 | line[first + 1]; };
    const std::uint64_t children =
        folded_product(pair(1) ^ 0x9E3779B97F4A7C15U, pair(3) ^ 0xD6E8FEB86659FD93U);
    return folded_product(children + line[0], 0xC2B2AE3D27D4EB4FU);
  }
};

// While a half-full table of 28-byte buckets doubles.
constexpr std::size_t peak_bytes_per_line = 168;

class TreeWriter {
 public:
  // `offset` is that of the file's root from ours.
  TreeWriter(const Pattern& pattern, BigPoint offset, TextOutput& output)
      : root_(pattern.cells.root()),
        two_states_(pattern.rule.states() == 2),
        planes_(pattern.rule.planes()),
        offset_(std::move(offset)),
        leaf_offset_{static_cast<std::int64_t>(mpz_fdiv_ui(offset_.x.get_mpz_t(), leaf_side)),
                     static_cast<std::int64_t>(mpz_fdiv_ui(offset_.y.get_mpz_t(), leaf_side))},
        output_(output) {}

  // A group can come again only where it lies below a node that has several parents.
  NodeNumber write_window(Group group, int level, bool may_recur) {
    if (mpz_divisible_2exp_p(offset_.x.get_mpz_t(), level) != 0) group[1] = group[3] = nullptr;
    if (mpz_divisible_2exp_p(offset_.y.get_mpz_t(), level) != 0) group[2] = group[3] = nullptr;
    if (std::ranges::count(group, nullptr) == 4) return 0;
    if (const auto found = may_recur ? windows_.find(group) : windows_.end(); found != windows_.end())
      return found->second;
    const NodeNumber number =
        level == leaf_level ? write_leaves(group) : write_branches(group, level, may_recur);
    if (may_recur) windows_.emplace(group, number);
    return number;
  }

 private:
  NodeNumber write_branches(const Group& group, int level, bool may_recur) {
    const auto grandchild = [&](int x, int y) -> const Node* {
      const Node* node = group[(y & 2) + (x >> 1)];
      if (node == nullptr) return nullptr;
      const NodePtr& child = node->quadrants()[2 * (y & 1) + (x & 1)];
      may_recur = may_recur || (child.use_count() > 1 && child != root_);
      return child.get();
    };
    const int left = mpz_tstbit(offset_.x.get_mpz_t(), level - 1);
    const int top = mpz_tstbit(offset_.y.get_mpz_t(), level - 1);
    Line line{static_cast<std::uint32_t>(level)};
    for (int index = 0; index < 4; ++index) {
      const int x = left + (index & 1);
      const int y = top + (index >> 1);
      const Group part{grandchild(x, y), grandchild(x + 1, y), grandchild(x, y + 1),
                       grandchild(x + 1, y + 1)};
      line[index + 1] = write_window(part, level - 1, may_recur);
    }
    return write_branch(line);
  }

  NodeNumber write_leaves(const Group& group) {
    std::fill_n(rows_.begin(), planes_ * leaf_side, 0);
    stripes_ = {};
    for (int index = 0; index < 4; ++index) {
      if (group[index] != nullptr)
        paint(*group[index], Point{(index & 1) * leaf_side, (index >> 1) * leaf_side} - leaf_offset_);
    }
    return write_square({}, leaf_level);
  }

  // Adds to the window a leaf that overlaps it, with its top left at `corner`.
  void paint(const Node& leaf, Point corner) {
    const auto [kept, bitmap] = leaf.packed_rows();
    for (int plane = 0; plane < std::min(planes_, bitmap.planes); ++plane) {
      const std::uint64_t* word = bitmap.row(plane, 0);
      for (std::uint64_t rest = kept; rest != 0; rest &= rest - 1, ++word) {
        const std::int64_t y = corner.y + std::countr_zero(rest);
        if (y < 0 || y >= leaf_side) continue;
        const std::uint64_t bits = corner.x < 0 ? *word >> -corner.x : *word << corner.x;
        rows_[plane * leaf_side + y] |= bits;
        stripes_[y / picture_side] |= bits;
      }
    }
  }

  NodeNumber write_square(Point corner, int level) {
    const int side = 1 << level;
    std::uint64_t columns = 0;
    for (std::int64_t y = corner.y; y < corner.y + side; y += picture_side)
      columns |= stripes_[y / picture_side];
    if (((columns >> corner.x) & low_bits(side)) == 0) return 0;
    if (level == picture_level && two_states_) {
      std::uint64_t bits = 0;
      for (int y = 0; y < picture_side; ++y)
        bits |= ((rows_[corner.y + y] >> corner.x) & 0xFF) << (picture_side * y);
      return write_picture(bits);
    }
    const ConstBitmap window{rows_.data(), 1, leaf_side, planes_};
    Line line{static_cast<std::uint32_t>(level)};
    for (int index = 0; index < 4; ++index) {
      const Point part = corner + Point{(index & 1) * side / 2, (index >> 1) * side / 2};
      line[index + 1] = level == 1 ? window.state(part) : write_square(part, level - 1);
    }
    return write_branch(line);
  }

  // The line's number, and whether it is new. The lines of chaos take several times the memory of its
  // cells. Past a share of what there is, new ones are not remembered, and may be written again.
  std::pair<NodeNumber, bool> number_for(const Line& line) {
    const std::size_t hash = LineHash{}(line);
    if (const auto found = numbers_.find(line, hash); found != numbers_.end()) return {found->second, false};
    ++lines_;
    if (numbers_.size() < most_remembered_) numbers_.emplace(line, lines_);
    return {lines_, true};
  }

  NodeNumber write_branch(const Line& line) {
    if ((line[1] | line[2] | line[3] | line[4]) == 0) return 0;
    const auto [number, is_new] = number_for(line);
    if (!is_new) return number;
    std::array<char, 64> text;
    output_.add({text.data(), fmt::format_to(text.data(), FMT_COMPILE("{} {} {} {} {}\n"), line[0], line[1],
                                             line[2], line[3], line[4])});
    return number;
  }

  NodeNumber write_picture(std::uint64_t bits) {
    const auto [number, is_new] =
        number_for({0, static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32)});
    if (!is_new) return number;
    std::array<char, 80> text;
    char* out = text.data();
    for (; bits != 0; bits >>= 8) {
      for (int x = 0; x < 8; ++x) out[x] = ".*"[(bits >> x) & 1];
      out += std::bit_width(bits & 0xFF);
      *out++ = '$';
    }
    output_.add_line({text.data(), out});
    return number;
  }

  const NodePtr& root_;
  bool two_states_;
  int planes_;
  BigPoint offset_;
  Point leaf_offset_;
  TextOutput& output_;
  std::array<std::uint64_t, std::size_t{max_planes} * leaf_side>
      rows_{};  // of the window at the level of leaves
  std::array<std::uint64_t, leaf_side / picture_side>
      stripes_{};  // the columns with cells, in each 8 of them
  tsl::robin_map<Group, NodeNumber, BytesHash> windows_;
  tsl::robin_map<Line, NodeNumber, LineHash> numbers_;
  std::size_t most_remembered_ = default_memory_budget() / 4 / peak_bytes_per_line;
  NodeNumber lines_ = 0;
};

// The least level at which a file's root holds the cells. The text then depends on them alone.
int level_for(const Cells& cells) {
  const Box box = cells.bounding_box().value_or(Box{});
  std::size_t level = leaf_level;
  // A root of level n + 1 holds x and y - 1 from -2^n to 2^n - 1, which take n bits and a sign.
  for (const BigInt& edge :
       std::array<BigInt, 4>{box.x, box.x + box.width - 1, box.y - 1, box.y + box.height - 2}) {
    const BigInt magnitude = edge < 0 ? BigInt(~edge) : edge;
    level = std::max(level, mpz_sizeinbase(magnitude.get_mpz_t(), 2) + 1);
  }
  if (level > max_macrocell_level)
    throw InputError(fmt::format("the pattern spans more than 2^{} cells", max_macrocell_level));
  return static_cast<int>(level);
}

// The node of this level that holds a cell, which is measured from the root's top left.
const Node* node_at(const Node* node, const BigPoint& cell, int level) {
  if ((cell.x >> node->level) != 0 || (cell.y >> node->level) != 0) return nullptr;
  while (node != nullptr && node->level > level) {
    const auto half = [&](const BigInt& along) { return mpz_tstbit(along.get_mpz_t(), node->level - 1); };
    node = node->quadrants()[2 * half(cell.y) + half(cell.x)].get();
  }
  return node;
}

void write_tree(const Pattern& pattern, int level, TextOutput& output) {
  NodePtr root = pattern.cells.root();
  while (root->level < level) root = Node::branch({root});

  const BigPoint offset = macrocell_corner(level) - pattern.cells.origin();
  const BigInt side = power_of_two(level);
  Group group{};
  for (int index = 0; index < 4; ++index)
    group[index] = node_at(root.get(), offset + BigPoint{side * (index & 1), side * (index >> 1)}, level);
  TreeWriter(pattern, offset, output).write_window(group, level, false);
}

}  // namespace

void write_macrocell(const Pattern& pattern, const TextSink& sink) {
  const int level = level_for(pattern.cells);
  TextOutput output(sink);
  output.add_line("[M2] (lightcone)");
  output.add_line("#R " + pattern.rule.name());
  if (pattern.generation != 0) output.add_line("#G " + pattern.generation.get_str());
  for (const Comment& comment : comments_of(pattern)) output.add_line(comment.as_rle());
  if (!pattern.cells.empty()) write_tree(pattern, level, output);
  output.flush();
}

}  // namespace lightcone
