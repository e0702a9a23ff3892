#pragma once

#include <vector>

#include "core/engines/engine.hpp"
#include "core/engines/hashlife/forest.hpp"

namespace lightcone::hashlife {

// Works out the futures of nodes, a batch of one level at a time. hashlife_engine.cpp explains it.
class Stepper {
 public:
  enum class Outcome { done, stopped, out_of_memory };

  Stepper(Forest& forest, const EngineSetup& setup);

  // A node of this level can advance its centre by 2^reach(level) generations.
  int reach(int level) const { return level - 2 - radius_bits_; }

  // Replaces `node` by its centre, `generations` on: from 1 to below 2^reach(level). Gives up once
  // it has collected more than `most_collections` times, and then `node` is the same cells as
  // before. `also_keep` survives collections too.
  Outcome step(Id& node, int level, const BigInt& generations, const Kernel& kernel,
               const StopCondition& stop, int most_collections, Id& also_keep);

 private:
  // What to do with a node: one of the two spans, or just take its centre.
  enum class Task { full_step = full, partial_step = partial, centre };

  // The work under way at one level.
  struct Frame {
    std::vector<Id> work;  // nodes that have been claimed
    std::vector<Id> nine;  // for each of a chunk of those, its overlapping parts, and then their results
    std::vector<Id> four;  // likewise for the second half of the step
  };

  // Unwinds the recursion.
  struct Abandoned {
    Outcome why;
  };

  void evaluate(int level, Span span);
  void evaluate_chunk(int level, Span span, std::span<const Id> chunk);
  void evaluate_fours(Span span, std::span<const Id> chunk);

  template <std::size_t Parts, std::size_t Corners, class Split>
  void resolve(int level, Task task, std::size_t count, std::vector<Id>& ids, Split split);

  template <class Body>
  void in_groups(std::size_t count, std::size_t least_parallel, Body body);

  void take_centres(int level, Quad* quads, std::size_t count, Id* ids, Worker worker);
  Id* select_unknown(std::span<const Id> ids, Span span, Id* selected) const;
  std::size_t claim(std::span<Id> ids, Span span, Worker worker) const;
  void make_room_for(std::size_t nodes, std::size_t leaves);
  void release_claims();

  Forest& forest_;
  Workers& workers_;
  int radius_bits_;
  std::size_t chunk_size_;
  std::vector<Pages> scratch_;
  std::vector<Frame> frames_;  // by level

  // The step under way. Partial results hold for as long as the first two stay the same.
  BigInt generations_;
  const Kernel* kernel_ = nullptr;
  int trailing_zeros_ = 0;
  StopCondition stop_;
  std::size_t work_since_poll_ = 0;
  int collections_left_ = 0;
  Roots outer_roots_;
};

}  // namespace lightcone::hashlife
