#pragma once

#include <unordered_map>

#include "core/rule/table/diagram.hpp"
#include "core/rule/table/list_index.hpp"

namespace lightcone {

// Makes a Diagram from a list of transitions, of which the first that matches applies.
class DiagramBuilder {
 public:
  using SetId = std::uint32_t;

  // The arguments are those of a TransitionList.
  DiagramBuilder(int states, std::span<const int> cells, bool any_order);

  SetId id_of(const StateSet& set);

  void add(std::span<const SetId> inputs, int next);

  // Where the transitions overlap in too many ways, it has their list in place of levels.
  Diagram finish();

 private:
  static constexpr std::uint32_t unknown = UINT32_MAX;

  // What is left of a transition after its first cells have matched.
  struct Tail {
    SetId first;
    std::uint32_t rest;
    std::uint16_t outcome;
    bool matches_anything;
    bool listed = false;           // used by `simplify`
    std::uint32_t node = unknown;  // where it is the only candidate
  };

  // The tails that may still apply, in order. Two walks with the same list go on alike.
  using Candidates = std::vector<std::uint32_t>;

  struct LevelWork {
    std::vector<int> class_of;                 // states in one class are in the same sets
    std::vector<std::vector<int>> classes_in;  // for each set that the level uses
    std::vector<Candidates> by_class;
    ListIndex nodes;                     // each has an edge for each class
    ListIndex lists;                     // of two or more candidates
    std::vector<std::uint32_t> node_of;  // for each of those
    std::uint32_t idle_node = unknown;   // for no candidates
  };

  struct TooIntricate {};

  std::uint32_t tail_of(SetId first, std::uint32_t rest);
  std::uint32_t without(std::uint32_t tail, SetId set);
  void find_classes(std::size_t level);
  void simplify(Candidates& candidates);
  std::uint32_t node_for(std::size_t level, Candidates& candidates);
  std::uint32_t make_node(std::size_t level, const Candidates& candidates);
  std::uint32_t make_last_node(const Candidates& candidates);
  void charge(std::size_t steps);
  std::vector<Diagram::Level> make_levels();
  TransitionList make_list() const;

  int states_;
  std::vector<int> cells_;
  bool any_order_;
  std::vector<StateSet> sets_;
  std::unordered_map<StateSet, SetId> set_ids_;
  std::vector<Tail> tails_;  // the first are the outcomes, with nothing left to match
  ListIndex tail_ids_;       // of the others
  Candidates transitions_;
  std::vector<LevelWork> work_;
  std::size_t steps_left_ = 0;
};

}  // namespace lightcone
