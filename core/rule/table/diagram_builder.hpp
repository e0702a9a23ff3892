#pragma once

#include <tsl/robin_map.h>

#include <unordered_map>

#include "core/rule/table/diagram.hpp"

namespace lightcone {

// Makes a Diagram from a list of transitions, of which the first that matches applies.
class DiagramBuilder {
 public:
  using SetId = std::uint32_t;

  // `cells` is the order of a transition's inputs, the centre first. With `any_order`, a transition
  // matches however its neighbours are arranged.
  DiagramBuilder(int states, std::span<const int> cells, bool any_order);

  SetId id_of(const StateSet& set);

  void add(std::span<const SetId> inputs, int next);

  // Throws an InputError where the transitions overlap in too many ways.
  Diagram finish();

 private:
  // What is left of a transition after its first cells have matched.
  struct Tail {
    SetId first;
    std::uint32_t rest;
    std::uint32_t outcome;
    bool matches_anything;
  };

  // The tails that may still apply, in order. Two walks with the same list go on alike.
  using Candidates = std::vector<std::uint32_t>;

  struct ListHash {
    std::size_t operator()(const Candidates& list) const;
  };
  using Known = tsl::robin_map<Candidates, std::uint32_t, ListHash, std::equal_to<>,
                               std::allocator<std::pair<Candidates, std::uint32_t>>, true>;

  struct LevelWork {
    std::vector<int> class_of;                 // states in one class are in the same sets
    std::vector<std::vector<int>> classes_in;  // for each set that the level uses
    std::vector<Candidates> by_class;
    Known by_candidates;
    Known by_edges;
  };

  std::uint32_t tail_of(SetId first, std::uint32_t rest);
  std::uint32_t without(std::uint32_t tail, SetId set);
  void find_classes(std::size_t level);
  void simplify(Candidates& candidates);
  std::uint32_t node_for(std::size_t level, const Candidates& candidates);
  void charge(std::size_t steps);

  Diagram diagram_;
  bool any_order_;
  std::vector<StateSet> sets_;
  std::unordered_map<StateSet, SetId> set_ids_;
  std::vector<Tail> tails_;  // the first are the outcomes, with nothing left to match
  tsl::robin_map<std::uint64_t, std::uint32_t> tail_ids_;
  Candidates transitions_;
  std::vector<LevelWork> work_;
  std::vector<std::size_t> last_seen_;  // for each tail, the step at which a list last had it
  std::size_t steps_ = 0;
};

}  // namespace lightcone
