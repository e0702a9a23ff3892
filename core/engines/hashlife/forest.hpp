#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/engines/hashlife/leaves.hpp"

namespace lightcone::hashlife {

// In place of a node's result.
inline constexpr Id unknown = ~Id{0};
inline constexpr Id claimed = unknown - 1;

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

  Forest(const Kernel& kernel, std::uint64_t memory, Workers& workers);

  int planes() const { return planes_; }
  int base_level() const { return leaves_->base_level(); }
  std::uint64_t budget() const { return memory_; }
  std::uint64_t bytes() const { return nodes_.bytes() + leaves_->table().bytes(); }

  Branch& node(Id id) const { return nodes()[id]; }

  // By id, until room is next made.
  Branch* nodes() const { return reinterpret_cast<Branch*>(nodes_.item(0)); }

  // The id of each of at most `max_batch` quads.
  void join(const Quad* quads, std::size_t count, Id* ids, Worker worker) {
    using Word = InternTable::Word;
    nodes_.intern<sizeof(Quad) / sizeof(Word), sizeof(Branch) / sizeof(Word)>(
        reinterpret_cast<const Word*>(quads), count, ids, worker);
  }

  Leaves& leaves() { return *leaves_; }

  // A node of `square_level` as a Square for each plane, and back.
  void read_square(Id id, Square* squares) const;
  Id add_square(const Square* squares);
  static constexpr std::size_t most_leaves_in_square = 4 * Leaves::most_fours_in_square;
  static constexpr std::size_t most_nodes_in_square = most_leaves_in_square / 3;

  // `join`, `add_square` and stepping leaves need room made beforehand.
  bool has_room_for(std::size_t nodes, std::size_t leaves) const {
    return nodes_.has_room_for(nodes) && leaves_->table().has_room_for(leaves);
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
  std::unique_ptr<Leaves> leaves_;
  std::vector<Id> with_partial_;
  std::uint64_t collections_ = 0;
};

}  // namespace lightcone::hashlife
