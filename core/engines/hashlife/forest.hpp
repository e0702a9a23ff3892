#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/engines/hashlife/intern_table.hpp"
#include "core/kernel/kernel.hpp"

namespace lightcone::hashlife {

// A square of cells. Equal squares have equal ids, and 0 is the empty one of every size.
using Id = std::uint32_t;

// Set in the id of a leaf, so that a node's key also tells its level.
inline constexpr Id leaf_flag = Id{1} << 31;

// In place of a node's result.
inline constexpr Id unknown = ~Id{0};
inline constexpr Id claimed = unknown - 1;

// A leaf is 32x32 cells, so the lowest node is one Square.
inline constexpr int base_level = 6;
inline constexpr int half_square = square_side / 2;

// North-west, north-east, south-west, south-east.
struct alignas(8) Quad : std::array<Id, 4> {};

// How far a result is advanced: by all that the node's size allows, or by the part of the present
// step that is less than that.
enum Span : int { full, partial };

struct Branch {
  Quad quad;
  Id results[2];  // the centre of the node some generations on, by Span
};

// Where a collection starts. It renumbers them in place.
using Roots = std::vector<std::span<Id>>;

// All nodes and leaves, each stored once, within a budget of memory.
class Forest {
 public:
  static constexpr std::size_t max_batch = InternTable::max_batch;
  static constexpr std::size_t max_squares = 16;

  Forest(int planes, std::uint64_t memory, Workers& workers);

  int planes() const { return planes_; }
  std::uint64_t budget() const { return memory_; }
  std::uint64_t bytes() const { return nodes_.bytes() + leaves_.bytes(); }

  Branch& node(Id id) const { return *reinterpret_cast<Branch*>(nodes_.item(id)); }

  // The id of each of at most `max_batch` quads. The id for an empty quad is left as it was.
  void join(const Quad* quads, std::size_t count, Id* ids, Worker worker) {
    nodes_.intern<sizeof(Quad) / sizeof(std::uint64_t)>(reinterpret_cast<const std::uint64_t*>(quads), count,
                                                        ids, worker);
  }

  // Lays four leaves out as a square for each plane.
  void unpack(const Quad& leaves, Square* squares) const;

  // The leaf with its corner at `corner` in each of `count` runs of squares, which are at most
  // `max_squares` in all.
  void cut_leaves(const Square* squares, std::size_t count, Point corner, Id* ids, Worker worker);

  // `join` and `cut_leaves` need room made beforehand.
  bool has_room_for(std::size_t nodes, std::size_t leaves) const {
    return nodes_.has_room_for(nodes) && leaves_.has_room_for(leaves);
  }
  bool can_afford(std::size_t nodes, std::size_t leaves) const;

  // Returns false where it was stopped.
  bool make_room_for(std::size_t nodes, std::size_t leaves, const StopCondition& stop = {});

  // Keeps the roots and their results, and all results below them if that leaves half of the budget
  // free. Returns false, with nothing changed, where it was stopped.
  bool collect(const Roots& roots, const StopCondition& stop) { return collect(roots, stop, memory_ / 2); }

  // Frees all that it can.
  void keep_only(Id& root) { collect({{&root, 1}}, {}, 0); }

  // Ids from before a collection mean nothing after it.
  std::uint64_t collections() const { return collections_; }

  // Partial results hold for one size of step only, so the forest keeps track of them.
  void expect_partial_results(std::span<const Id> ids) {
    with_partial_.insert(with_partial_.end(), ids.begin(), ids.end());
  }
  void forget_partial_results();

 private:
  bool collect(const Roots& roots, const StopCondition& stop, std::uint64_t most_with_results);

  int planes_;
  std::uint64_t memory_;
  Workers& workers_;
  InternTable nodes_;
  InternTable leaves_;
  std::vector<Id> with_partial_;
  std::uint64_t collections_ = 0;
};

}  // namespace lightcone::hashlife
