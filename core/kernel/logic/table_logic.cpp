// All the cells of a vector walk the diagram at once. Each node has a signal that is 1 for the
// cells whose walk reaches it, and each edge costs one gate: those cells, where the level's
// neighbour has one of the edge's states, reach the next node. Nodes from which every walk leaves
// the cell unchanged are left out.

#include "core/kernel/logic/table_logic.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <unordered_map>
#include <utility>

#include "core/kernel/circuit.hpp"

namespace lightcone {
namespace {

// Tests of whether a cell's state is in a set.
class StateTests {
 public:
  StateTests(std::span<const SquareSignals> planes, int cell, int states) : states_(states) {
    for (const SquareSignals& plane : planes) bits_.push_back(plane[cell]);
    bits_.resize(9, bits_[0].netlist->zero());
    // A state that cannot occur goes with the one that it is most like, which makes for fewer gates.
    const unsigned top = std::bit_floor(static_cast<unsigned>(states - 1));
    for (unsigned state = states; state < std::max(2 * top, 8U); ++state) {
      unsigned like = state % (2 * top);
      while (like >= static_cast<unsigned>(states)) like ^= std::bit_floor(like ^ top);
      stand_ins_.push_back(like);
    }
  }

  Signal is_in(const StateSet& states) {
    const auto [entry, is_new] = known_.try_emplace(states);
    if (!is_new) return entry->second;
    StateSet set = states;
    for (std::size_t extra = 0; extra < stand_ins_.size(); ++extra)
      set[states_ + extra] = set[stand_ins_[extra]];
    const std::size_t size = states_ + stand_ins_.size();
    const bool invert = 2 * set.count() > size;
    return entry->second = test(invert ? ~set : set, size, 0).flipped_if(invert);
  }

 private:
  // One gate tests three planes, so the states go in groups of 8, and like groups are tested together.
  Signal test(const StateSet& set, std::size_t size, int plane) {
    const auto table_at = [&](std::size_t group) {
      return static_cast<std::uint8_t>(((set >> (8 * group)) & StateSet(0xFF)).to_ulong());
    };
    const auto low_test = [&](std::uint8_t table) {
      return gate(table, bits_[plane + 2], bits_[plane + 1], bits_[plane]);
    };
    if (size <= 8) return low_test(table_at(0));
    std::map<std::uint8_t, StateSet> groups;
    for (std::size_t group = 0; group < size / 8; ++group) {
      if (table_at(group) != 0) groups[table_at(group)].set(group);
    }
    Signal any = bits_[0].netlist->zero();
    for (const auto& [table, members] : groups)
      any = any | (low_test(table) & test(members, size / 8, plane + 3));
    return any;
  }

  int states_;
  std::vector<Signal> bits_;
  std::vector<unsigned> stand_ins_;  // for the numbers past the last state
  std::unordered_map<StateSet, Signal> known_;
};

// For each level and for the outcomes, which nodes lead to some change.
std::vector<std::vector<bool>> nodes_that_matter(const Diagram& diagram) {
  std::vector<std::vector<bool>> matters(diagram.levels.size() + 1);
  matters.back().assign(Diagram::unchanged + 1, true);
  matters.back()[Diagram::unchanged] = false;
  for (std::size_t level = diagram.levels.size(); level-- > 0;) {
    for (std::size_t node = 0; node < diagram.nodes_in(level); ++node) {
      matters[level].push_back(std::ranges::any_of(
          diagram.edges_of(level, node), [&](std::uint32_t next) { return matters[level + 1][next]; }));
    }
  }
  return matters;
}

std::vector<Signal> walk_level(const Diagram& diagram, std::size_t level, const std::vector<Signal>& reached,
                               const std::vector<bool>& matters, StateTests tests) {
  std::vector<Signal> below(matters.size(), reached[0].netlist->zero());
  std::vector<StateSet> leading_to(matters.size());
  for (std::size_t node = 0; node < reached.size(); ++node) {
    if (reached[node].node == 0 && !reached[node].inverted) continue;
    const std::span<const std::uint32_t> edges = diagram.edges_of(level, node);
    for (int state = 0; state < diagram.states; ++state) leading_to[edges[state]].set(state);
    for (const std::uint32_t next : edges) {
      if (leading_to[next].none()) continue;
      const StateSet states = std::exchange(leading_to[next], {});
      if (!matters[next]) continue;
      constexpr std::uint8_t or_both = gate_table::a | (gate_table::b & gate_table::c);
      const Signal test = tests.is_in(states);
      below[next] = test.netlist->ternary() ? gate(or_both, below[next], reached[node], test)
                                            : below[next] | (reached[node] & test);
    }
  }
  return below;
}

}  // namespace

std::size_t table_gates(const Diagram& diagram) {
  if (diagram.list) return SIZE_MAX;
  const std::vector<std::vector<bool>> matters = nodes_that_matter(diagram);
  std::size_t gates = 0;
  for (std::size_t level = 0; level < diagram.levels.size(); ++level) {
    std::vector<std::size_t> last_parent(matters[level + 1].size(), SIZE_MAX);
    for (std::size_t node = 0; node < diagram.nodes_in(level); ++node) {
      for (const std::uint32_t next : diagram.edges_of(level, node)) {
        gates += matters[level + 1][next] && std::exchange(last_parent[next], node) != node ? 1 : 0;
      }
    }
  }
  return gates;
}

std::vector<Signal> table_logic(const Diagram& diagram, std::span<const SquareSignals> planes) {
  const Signal zero = planes[0][0].netlist->zero();
  const std::vector<std::vector<bool>> matters = nodes_that_matter(diagram);
  std::vector<Signal> reached{~zero};
  for (std::size_t level = 0; level < diagram.levels.size(); ++level) {
    reached = walk_level(diagram, level, reached, matters[level + 1],
                         {planes, diagram.levels[level].cell, diagram.states});
  }

  // By halving the list of outcomes, each plane's ones are found with about two gates for each state in all.
  reached.resize(std::size_t{1} << planes.size());
  std::vector<Signal> next;
  while (reached.size() > 1) {
    Signal ones = zero;
    for (std::size_t pair = 0; pair < reached.size() / 2; ++pair) {
      ones = ones | reached[2 * pair + 1];
      reached[pair] = reached[2 * pair] | reached[2 * pair + 1];
    }
    reached.resize(reached.size() / 2);
    next.push_back(ones);
  }
  for (std::size_t plane = 0; plane < planes.size(); ++plane) {
    next[plane] = next[plane] | (planes[plane][centre_cell] & ~reached[0]);
  }
  return next;
}

}  // namespace lightcone
