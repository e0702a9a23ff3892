#include "core/rule/table/diagram_builder.hpp"

#include <algorithm>
#include <utility>

#include "lightcone/error.hpp"

namespace lightcone {
namespace {

// About half a second, and it bounds the memory too.
constexpr std::size_t max_steps = 60'000'000;
constexpr std::size_t steps_for_a_new_entry = 20;

// A bijection, so that the pair is its own key and hash.
std::uint64_t key_of(std::uint32_t one, std::uint32_t other) {
  const std::uint64_t mixed = (std::uint64_t{one} << 32 | other) * 0x9E3779B97F4A7C15U;
  return mixed ^ (mixed >> 32);
}

}  // namespace

std::size_t DiagramBuilder::ListHash::operator()(const Candidates& list) const {
  return std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(list.data()), list.size() * sizeof(list[0])});
}

DiagramBuilder::DiagramBuilder(int states, std::span<const int> cells, bool any_order)
    : diagram_{states}, any_order_(any_order), work_(cells.size()) {
  for (const int cell : cells) diagram_.levels.push_back({cell});
  for (std::uint32_t outcome = 0; outcome <= Diagram::unchanged; ++outcome)
    tails_.push_back({0, 0, outcome, true});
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
    used[sets[level]].resize(1);  // marks it for `find_classes`
  }
  transitions_.push_back(tail);
}

std::uint32_t DiagramBuilder::tail_of(SetId first, std::uint32_t rest) {
  const auto [entry, is_new] =
      tail_ids_.try_emplace(key_of(first, rest), static_cast<std::uint32_t>(tails_.size()));
  if (is_new)
    tails_.push_back({first, rest, tails_[rest].outcome, first == 0 && tails_[rest].matches_anything});
  charge(is_new ? steps_for_a_new_entry : 1);
  return entry->second;
}

std::uint32_t DiagramBuilder::without(std::uint32_t tail, SetId set) {
  const Tail whole = tails_[tail];
  return whole.first == set ? whole.rest : tail_of(whole.first, without(whole.rest, set));
}

void DiagramBuilder::find_classes(std::size_t level) {
  LevelWork& work = work_[level];
  if (any_order_ && level > 1) {
    work = work_[1];
    return;
  }
  work.class_of.assign(diagram_.states, 0);
  std::vector<int> examples{0};
  for (SetId set = 0; set < work.classes_in.size(); ++set) {
    if (work.classes_in[set].empty()) continue;
    // The states that differ from their class's example in this set start a class of their own.
    std::vector<int> offshoots(examples.size());
    for (int state = 0; state < diagram_.states; ++state) {
      int& own = work.class_of[state];
      if (sets_[set][state] == sets_[set][examples[own]]) continue;
      if (offshoots[own] == 0) {
        offshoots[own] = static_cast<int>(examples.size());
        examples.push_back(state);
      }
      own = offshoots[own];
    }
    charge(diagram_.states);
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
  last_seen_.resize(tails_.size());
  std::size_t kept = 0;
  for (const std::uint32_t tail : candidates) {
    if (std::exchange(last_seen_[tail], steps_) == steps_) continue;
    const bool is_last = tails_[tail].matches_anything;
    while (is_last && kept > 0 && tails_[candidates[kept - 1]].outcome == tails_[tail].outcome) --kept;
    candidates[kept++] = tail;
    if (is_last) break;
  }
  while (kept > 0 && tails_[candidates[kept - 1]].outcome == Diagram::unchanged) --kept;
  candidates.resize(kept);
  for (auto run = candidates.begin(); run != candidates.end();) {
    const std::uint32_t outcome = tails_[*run].outcome;
    const auto end = std::find_if(run, candidates.end(),
                                  [&](std::uint32_t tail) { return tails_[tail].outcome != outcome; });
    std::sort(std::exchange(run, end), end);
  }
}

std::uint32_t DiagramBuilder::node_for(std::size_t level, const Candidates& candidates) {
  if (level == work_.size()) return candidates.empty() ? Diagram::unchanged : candidates.front();
  LevelWork& work = work_[level];
  if (const auto known = work.by_candidates.find(candidates); known != work.by_candidates.end())
    return known->second;

  for (Candidates& list : work.by_class) list.clear();
  const auto offer = [&](SetId set, std::uint32_t rest) {
    charge(work.classes_in[set].size());
    for (const int index : work.classes_in[set]) work.by_class[index].push_back(rest);
  };
  for (const std::uint32_t tail : candidates) {
    offer(tails_[tail].first, tails_[tail].rest);
    // In any order, this cell may be any of the neighbours that are left.
    for (std::uint32_t at = tail; any_order_ && level > 0 && tails_[at].rest > Diagram::unchanged;
         at = tails_[at].rest) {
      const SetId later = tails_[tails_[at].rest].first;
      if (later != tails_[at].first) offer(later, without(tail, later));
    }
  }
  std::array<std::uint32_t, 256> next_by_class;
  for (std::size_t index = 0; index < work.by_class.size(); ++index) {
    simplify(work.by_class[index]);
    next_by_class[index] = node_for(level + 1, work.by_class[index]);
  }

  std::vector<std::uint32_t>& edges = diagram_.levels[level].next;
  const auto [entry, is_new] = work.by_edges.try_emplace(
      Candidates(next_by_class.begin(), next_by_class.begin() + work.by_class.size()),
      diagram_.nodes_in(level));
  for (int state = 0; is_new && state < diagram_.states; ++state)
    edges.push_back(next_by_class[work.class_of[state]]);
  charge(2 * steps_for_a_new_entry + diagram_.states);
  return work.by_candidates[candidates] = entry->second;
}

void DiagramBuilder::charge(std::size_t steps) {
  steps_ += steps;
  if (steps_ > max_steps)
    throw InputError("the table is too intricate: expanding it takes more than 60 million steps");
}

Diagram DiagramBuilder::finish() {
  for (std::size_t level = 0; level < work_.size(); ++level) find_classes(level);
  node_for(0, transitions_);
  return std::move(diagram_);
}

}  // namespace lightcone
