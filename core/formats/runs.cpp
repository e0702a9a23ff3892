#include "core/formats/runs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <unordered_map>
#include <vector>

#include "core/formats/canvas.hpp"
#include "lightcone/error.hpp"

namespace lightcone {
namespace {

constexpr std::uint64_t max_listed_leaves = std::uint64_t{1} << 24;

// Counts a repeated leaf each time, but stops counting past the limit.
std::uint64_t count_leaves(const NodePtr& node, std::unordered_map<const Node*, std::uint64_t>& shared) {
  if (!node || node->is_leaf()) return node ? 1 : 0;
  if (const auto found = shared.find(node.get()); found != shared.end()) return found->second;
  std::uint64_t sum = 0;
  for (const NodePtr& child : node->quadrants()) sum += count_leaves(child, shared);
  sum = std::min(sum, max_listed_leaves + 1);
  if (node.use_count() > 1) shared.emplace(node.get(), sum);
  return sum;
}

// Coordinates here are modulo 2^64: a root may be far larger than that, but its cells are not.
std::uint64_t wrapped(const BigInt& value) { return BigInt(value & (power_of_two(64) - 1)).get_ui(); }

struct PlacedNode {
  std::uint64_t x;
  const Node* node;
};

class RunFinder {
 public:
  explicit RunFinder(const std::function<void(std::span<const Run>)>& visit) : visit_(visit) {}

  // `band` has nodes of one level, from left to right, whose top row is `y`.
  void search_band(const std::vector<PlacedNode>& band, std::uint64_t y) {
    if (band.empty()) return;
    const int level = band.front().node->level;
    if (level == leaf_level) return search_leaves(band, y);
    const std::uint64_t half = level <= 64 ? std::uint64_t{1} << (level - 1) : 0;
    for (const unsigned south : {0, 1}) {
      std::vector<PlacedNode> children;
      for (const auto& [x, node] : band) {
        for (const unsigned east : {0, 1}) {
          if (const NodePtr& child = node->quadrants()[2 * south + east])
            children.push_back({x + east * half, child.get()});
        }
      }
      search_band(children, y + south * half);
    }
  }

  void finish() { visit_(std::span(runs_).subspan(1, count_ - 1)); }

 private:
  struct PlacedLeaf {
    std::uint64_t x;
    PackedRows rows;  // whose bitmap moves down as they are read
  };

  void search_leaves(const std::vector<PlacedNode>& band, std::uint64_t top) {
    leaves_.clear();
    for (const auto& [x, node] : band) leaves_.push_back({x, node->packed_rows()});
    for (PlacedLeaf& leaf : leaves_) {
      for (std::uint64_t rest = leaf.rows.kept; rest != 0; rest &= rest - 1)
        leaves_with_row_[std::countr_zero(rest)].push_back(&leaf);
    }
    for (int row = 0; row < leaf_side; ++row) {
      const auto y = static_cast<std::int64_t>(top + row);
      for (PlacedLeaf* leaf : leaves_with_row_[row]) {
        ConstBitmap& bitmap = leaf->rows.bitmap;
        bitmap.planes == 1 ? add_word<1>(bitmap, leaf->x, y) : add_word<max_planes>(bitmap, leaf->x, y);
        ++bitmap.words;
      }
      leaves_with_row_[row].clear();
    }
  }

  // Takes the first row of the bitmap.
  //
  //     cells    . A A B . . A
  //     starts   . 1 . 1 . . 1
  //     ends     . . 1 1 . . 1
  template <int MostPlanes>
  void add_word(const ConstBitmap& bitmap, std::uint64_t x, std::int64_t y) {
    std::uint64_t occupied = 0;
    std::uint64_t unlike_left = 0;
    std::uint64_t unlike_right = 0;
    for (int plane = 0; plane < (MostPlanes == 1 ? 1 : bitmap.planes); ++plane) {
      const std::uint64_t word = *bitmap.row(plane, 0);
      occupied |= word;
      unlike_left |= word ^ (word << 1);
      unlike_right |= word ^ (word >> 1);
    }
    std::uint64_t starts = occupied & unlike_left;
    std::uint64_t ends = occupied & unlike_right;
    if (starts == 0) return;
    const auto lowest_run = [&] {
      const int first = std::countr_zero(starts);
      const int last = std::countr_zero(ends);
      const unsigned state = MostPlanes == 1 ? 1 : bitmap.state({first, 0});
      return Run{static_cast<std::int64_t>(x + first), y, last + 1 - first, state};
    };

    // The first run may carry on the one before.
    const Run first = lowest_run();
    Run* next = &runs_[count_];
    Run& before = next[-1];
    const bool joins =
        (before.x + before.length == first.x) & (before.y == y) & (before.state == first.state);
    before.length += joins ? first.length : 0;
    *next = first;
    next += joins ? 0 : 1;
    while ((starts &= starts - 1) != 0) {
      ends &= ends - 1;
      *next++ = lowest_run();
    }
    count_ = static_cast<std::size_t>(next - runs_.data());

    if (count_ + leaf_side < runs_.size()) return;
    visit_(std::span(runs_).subspan(1, count_ - 2));
    runs_[1] = runs_[count_ - 1];
    count_ = 2;
  }

  const std::function<void(std::span<const Run>)>& visit_;
  std::vector<PlacedLeaf> leaves_;
  std::array<std::vector<PlacedLeaf*>, leaf_side> leaves_with_row_;
  std::array<Run, 384> runs_{};  // the first is a blank, which nothing joins
  std::size_t count_ = 1;
};

}  // namespace

Box listable_box(const Cells& cells, std::string_view format) {
  Box box = cells.bounding_box().value_or(Box{});
  std::unordered_map<const Node*, std::uint64_t> shared;
  if (box.width > max_offset || box.height > max_offset ||
      count_leaves(cells.root(), shared) > max_listed_leaves) {
    throw InputError(fmt::format("the pattern is too large for {}: save it as macrocell (.mc)", format));
  }
  return box;
}

void for_each_run(const Cells& cells, const Box& box,
                  const std::function<void(std::span<const Run>)>& visit) {
  if (cells.empty()) return;
  const BigPoint origin = cells.origin() - box.corner();
  RunFinder finder(visit);
  finder.search_band({{wrapped(origin.x), cells.root().get()}}, wrapped(origin.y));
  finder.finish();
}

}  // namespace lightcone
