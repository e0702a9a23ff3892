#include "core/rule/table/diagram_builder.hpp"

#include <algorithm>
#include <utility>

namespace lightcone {
namespace {

// The most is about half a second, and bounds the memory too. Few transitions get fewer, since
// searching their list is as quick as walking a diagram that has outgrown the cache.
std::size_t steps_allowed(std::size_t transitions, bool any_order) {
  return std::min<std::size_t>(2'000'000 + transitions * (any_order ? 100'000 : 2'000), 60'000'000);
}

constexpr std::size_t steps_for_a_new_entry = 20;
constexpr std::uint32_t outcomes = Diagram::unchanged + 1;

}  // namespace

DiagramBuilder::DiagramBuilder(int states, std::span<const int> cells, bool any_order)
    : states_(states), cells_(cells.begin(), cells.end()), any_order_(any_order), work_(cells.size()) {
  for (std::uint16_t outcome = 0; outcome < outcomes; ++outcome) tails_.push_back({0, 0, outcome, true});
  id_of(~StateSet() >> (StateSet().size() - states));  // set 0 has every state
}

DiagramBuilder::SetId DiagramBuilder::id_of(const StateSet& set) {
  const auto [entry, is_new] = set_ids_.try_emplace(set, static_cast<SetId>(sets_.size()));
  if (is_new) sets_.push_back(set);
  return entry->second;
}

void DiagramBuilder::add(std::span<const SetId> inputs, int next) {
  std::array<SetId, square_cells> sets{};
  std::ranges::copy(inputs, sets.begin());
  if (any_order_) std::ranges::sort(std::span(sets).subspan(1, inputs.size() - 1));
  std::uint32_t tail = sets_[inputs[0]] == StateSet().set(next) ? Diagram::unchanged : next;
  for (std::size_t level = inputs.size(); level-- > 0;) {
    tail = tail_of(sets[level], tail);
    std::vector<std::vector<int>>& used = work_[any_order_ && level > 0 ? 1 : level].classes_in;
    if (used.size() <= sets[level]) used.resize(sets[level] + 1);
    if (used[sets[level]].empty()) used[sets[level]].resize(1);  // marks it for `find_classes`
  }
  transitions_.push_back(tail);
}

std::uint32_t DiagramBuilder::tail_of(SetId first, std::uint32_t rest) {
  const auto [number, is_new] = tail_ids_.add(std::array{first, rest});
  if (is_new)
    tails_.push_back({first, rest, tails_[rest].outcome, first == 0 && tails_[rest].matches_anything});
  return outcomes + number;
}

std::uint32_t DiagramBuilder::without(std::uint32_t tail, SetId set) {
  const Tail whole = tails_[tail];
  if (whole.first == set) return whole.rest;
  const std::size_t before = tails_.size();
  const std::uint32_t shorter = tail_of(whole.first, without(whole.rest, set));
  charge(tails_.size() > before ? steps_for_a_new_entry : 1);
  return shorter;
}

void DiagramBuilder::find_classes(std::size_t level) {
  LevelWork& work = work_[level];
  if (any_order_ && level > 1) {
    work = work_[1];
    return;
  }
  work.class_of.assign(states_, 0);
  std::vector<int> examples{0};
  for (SetId set = 0; set < work.classes_in.size(); ++set) {
    if (work.classes_in[set].empty()) continue;
    // The states that differ from their class's example in this set start a class of their own.
    std::vector<int> offshoots(examples.size());
    for (int state = 0; state < states_; ++state) {
      int& own = work.class_of[state];
      if (sets_[set][state] == sets_[set][examples[own]]) continue;
      if (offshoots[own] == 0) {
        offshoots[own] = static_cast<int>(examples.size());
        examples.push_back(state);
      }
      own = offshoots[own];
    }
    charge(states_);
  }
  for (SetId set = 0; set < work.classes_in.size(); ++set) {
    std::vector<int>& classes = work.classes_in[set];
    if (classes.empty()) continue;
    classes.clear();
    for (int index = 0; index < std::ssize(examples); ++index) {
      if (sets_[set][examples[index]]) classes.push_back(index);
    }
  }
  work.by_class.resize(examples.size());
}

// Drops what cannot matter, and sorts where the order does not, so that more lists are equal.
void DiagramBuilder::simplify(Candidates& candidates) {
  charge(candidates.size() + 1);
  std::size_t kept = 0;
  for (const std::uint32_t tail : candidates) {
    if (std::exchange(tails_[tail].listed, true)) continue;
    candidates[kept++] = tail;
    if (tails_[tail].matches_anything) break;
  }
  candidates.resize(kept);
  for (const std::uint32_t tail : candidates) tails_[tail].listed = false;

  // The last ones do not matter where their outcome is what would come about anyway.
  const std::uint32_t last = candidates.back();
  const std::uint32_t otherwise = tails_[last].matches_anything ? tails_[last].outcome : Diagram::unchanged;
  while (!candidates.empty() && tails_[candidates.back()].outcome == otherwise) candidates.pop_back();
  if (otherwise != Diagram::unchanged) candidates.push_back(last);

  for (auto run = candidates.begin(); run != candidates.end();) {
    const std::uint32_t outcome = tails_[*run].outcome;
    const auto end = std::find_if(run, candidates.end(),
                                  [&](std::uint32_t tail) { return tails_[tail].outcome != outcome; });
    if (end - run > 1) std::sort(run, end);
    run = end;
  }
}

// Most lists have one candidate or none, and need no search.
std::uint32_t DiagramBuilder::node_for(std::size_t level, Candidates& candidates) {
  LevelWork& work = work_[level];
  if (level + 1 == work_.size() && candidates.size() > 1) return make_last_node(candidates);
  if (candidates.size() > 1) simplify(candidates);
  if (candidates.empty()) {
    if (work.idle_node == unknown) work.idle_node = make_node(level, candidates);
    return work.idle_node;
  }
  if (candidates.size() == 1) {
    const std::uint32_t known = tails_[candidates[0]].node;
    const std::uint32_t node = known != unknown ? known : make_node(level, candidates);
    return tails_[candidates[0]].node = node;
  }
  const auto [list, is_new] = work.lists.add(candidates);
  if (is_new) work.node_of.push_back(make_node(level, candidates));
  return work.node_of[list];
}

std::uint32_t DiagramBuilder::make_node(std::size_t level, const Candidates& candidates) {
  if (level + 1 == work_.size()) return make_last_node(candidates);
  LevelWork& work = work_[level];
  for (Candidates& list : work.by_class) list.clear();
  const auto offer = [&](SetId set, std::uint32_t rest) {
    charge(work.classes_in[set].size());
    for (const int index : work.classes_in[set]) work.by_class[index].push_back(rest);
  };
  for (const std::uint32_t tail : candidates) {
    offer(tails_[tail].first, tails_[tail].rest);
    // In any order, this cell may be any of the neighbours that are left.
    for (std::uint32_t at = tail; any_order_ && level > 0 && tails_[at].rest >= outcomes;
         at = tails_[at].rest) {
      const SetId later = tails_[tails_[at].rest].first;
      if (later != tails_[at].first) offer(later, without(tail, later));
    }
  }
  std::array<std::uint32_t, 256> edges;
  for (std::size_t index = 0; index < work.by_class.size(); ++index) {
    Candidates& list = work.by_class[index];
    const bool known_idle = list.empty() && work_[level + 1].idle_node != unknown;
    edges[index] = known_idle ? work_[level + 1].idle_node : node_for(level + 1, list);
  }
  charge(2 * steps_for_a_new_entry + states_);
  return work.nodes.add(std::span(edges).first(work.by_class.size())).first;
}

// Here the first candidate that has a state decides it, which is quicker than looking the list up.
std::uint32_t DiagramBuilder::make_last_node(const Candidates& candidates) {
  LevelWork& work = work_.back();
  std::array<std::uint32_t, 256> storage;
  const std::span edges = std::span(storage).first(work.by_class.size());
  std::ranges::fill(edges, Diagram::unchanged);
  for (std::size_t place = candidates.size(); place-- > 0;) {
    const Tail& tail = tails_[candidates[place]];
    const std::vector<int>& classes = work.classes_in[tail.first];
    charge(classes.size());
    for (const int index : classes) edges[index] = tail.outcome;
  }
  const auto [node, is_new] = work.nodes.add(edges);
  charge(is_new ? steps_for_a_new_entry + states_ : edges.size());
  return node;
}

void DiagramBuilder::charge(std::size_t steps) {
  if (steps > steps_left_) throw TooIntricate();
  steps_left_ -= steps;
}

std::vector<Diagram::Level> DiagramBuilder::make_levels() {
  steps_left_ = steps_allowed(transitions_.size(), any_order_);
  for (std::size_t level = 0; level < work_.size(); ++level) find_classes(level);
  make_node(0, transitions_);

  std::vector<Diagram::Level> levels;
  for (const LevelWork& work : work_) {
    std::vector<std::uint32_t> next(std::size_t{work.nodes.size()} * states_);
    auto edge = next.begin();
    for (std::uint32_t node = 0; node < work.nodes.size(); ++node) {
      const ListIndex::List by_class = work.nodes[node];
      for (const int own : work.class_of) *edge++ = by_class[own];
    }
    levels.push_back({cells_[levels.size()], std::move(next)});
  }
  return levels;
}

TransitionList DiagramBuilder::make_list() const {
  TransitionList list(states_, cells_, any_order_);
  std::vector<StateSet> inputs;
  for (std::uint32_t tail : transitions_) {
    for (inputs.clear(); tail >= outcomes; tail = tails_[tail].rest)
      inputs.push_back(sets_[tails_[tail].first]);
    list.add(inputs, tail == Diagram::unchanged ? std::nullopt : std::optional<std::uint8_t>(tail));
  }
  return list;
}

Diagram DiagramBuilder::finish() {
  try {
    return {.states = states_, .levels = make_levels()};
  } catch (const TooIntricate&) {
    return {.states = states_, .list = make_list()};
  }
}

}  // namespace lightcone
