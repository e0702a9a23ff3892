// A map is a function of nine cells, but most are far simpler as functions of something else, such
// as the number of neighbours. So this offers the gate search a list of such features, and climbs
// towards the choice of them that costs least in all.

#include "core/kernel/logic/map_logic.hpp"

#include <algorithm>
#include <bit>
#include <bitset>

#include "core/kernel/circuit.hpp"
#include "core/kernel/logic/gate_search.hpp"

namespace lightcone {
namespace {

namespace is = gate_table;
using Kind = Netlist::Kind;

// Under a millisecond. Five times as much saves 3% of a Hensel rule's gates.
constexpr std::int64_t most_effort = 60'000;
constexpr std::int64_t effort_of_an_attempt = 400;

// `b` and `c` are the two that the next cell has too.
LineSum<Signal> add_three(Signal a, Signal b, Signal c) {
  if (!a.netlist->ternary()) return {(b ^ c) ^ a, (b & c) | ((b ^ c) & a)};
  // With the carry made from the sum, each gate can overwrite an operand that is no longer needed.
  constexpr std::uint8_t carry = (is::b & is::c) | ((is::b ^ is::c) & ~is::a);
  const Signal ones = gate(is::parity, a, b, c);
  return {ones, gate(carry, ones, b, c)};
}

LineSum<Signal> column_sum(const SquareSignals& live, int column) {
  return add_three(live[column], live[column + 3], live[column + 6]);
}

struct Features {
  // Returns their bits in a choice of features.
  std::uint32_t add(std::initializer_list<Signal> more) {
    const std::size_t first = signals.size();
    signals.insert(signals.end(), more);
    return ((1U << more.size()) - 1) << first;
  }

  std::vector<Signal> signals;
  std::vector<std::uint32_t> first_choices;  // at least one of them settles the map
};

std::uint32_t add_total(Features& features, const SquareSignals& live) {
  const std::array sums{column_sum(live, 0), column_sum(live, 1), column_sum(live, 2)};
  const LineSum<Signal> low = add_three(sums[0].ones, sums[1].ones, sums[2].ones);
  const LineSum<Signal> high = add_three(sums[0].twos, sums[1].twos, sums[2].twos);
  return features.add({low.ones, low.twos, high.ones, high.twos});
}

// Tells apart the six ways to fill four places round a ring, up to symmetry.
std::uint32_t add_ring(Features& features, Signal parity, Signal a, Signal across_a, Signal b,
                       Signal across_b) {
  return features.add({parity, gate(is::a & (is::b | is::c), a | across_a, b, across_b),
                       gate(is::a | (is::b & is::c), a & across_a, b, across_b)});
}

// Features that no rotation or reflection changes, and that between them settle Hensel's letter.
void add_shapes(Features& features, const SquareSignals& live, std::uint32_t centre, std::uint32_t total) {
  const auto [nw, n, ne, w, c, e, sw, s, se] = live;
  constexpr std::uint8_t all = is::a & is::b & is::c;
  constexpr std::uint8_t any = is::a | is::b | is::c;
  constexpr std::uint8_t or_both = is::a | (is::b & is::c);
  constexpr std::uint8_t and_either = is::a & (is::b | is::c);
  constexpr std::uint8_t and_one = is::a & (is::b ^ is::c);
  const std::uint32_t edges = add_ring(features, gate(is::parity, n ^ s, w, e), n, s, w, e);
  const std::uint32_t corners = add_ring(features, (nw ^ sw) ^ (ne ^ se), nw, se, ne, sw);

  const Signal odd_touches = gate(is::parity, gate(is::flip_where_both, w & (nw ^ sw), e, ne ^ se),
                                  gate(and_one, n, nw, ne), gate(and_one, s, sw, se));
  const Signal any_touch = gate(any, gate(or_both, w & (nw | sw), e, ne | se), gate(and_either, n, nw, ne),
                                gate(and_either, s, sw, se));
  const Signal full_corner = gate(and_either, n, nw & w, ne & e) | gate(and_either, s, sw & w, se & e);
  const Signal above = gate(or_both, gate(and_either, nw, w, ne), ne, e);
  const Signal below = gate(or_both, gate(and_either, sw, w, se), se, e);
  const Signal three_in_a_row =
      gate(or_both, gate(or_both, gate(all, nw, w, sw) | gate(all, ne, e, se), n, above), s, below);
  const std::uint32_t parity = features.add({odd_touches});
  const std::uint32_t row = features.add({three_in_a_row});
  const std::uint32_t touch = features.add({any_touch});
  const std::uint32_t corner = features.add({full_corner});

  for (const std::uint32_t counts :
       {total, total | edges, total | corners, edges | corners, total | edges | corners}) {
    for (const std::uint32_t more : {0U, parity, touch, corner, row, parity | corner, parity | row}) {
      features.first_choices.push_back(centre | counts | more);
    }
  }
}

// For hexagons, von Neumann's neighbourhood, and maps that are not isotropic.
void add_cells(Features& features, const SquareSignals& live, std::uint32_t centre,
               Neighbourhood neighbourhood) {
  std::vector<Signal> cells;
  std::uint32_t choice = centre;
  for (int cell = 0; cell < square_cells; ++cell) {
    if (((neighbours_of(neighbourhood) >> cell) & 1) != 0)
      choice |= features.add({cells.emplace_back(live[cell])});
  }
  features.first_choices.push_back(choice);
  if (cells.size() != 4 && cells.size() != 6) return;
  const LineSum<Signal> first = add_three(cells[0], cells[1], cells[2]);
  const LineSum<Signal> second = cells.size() == 6 ? add_three(cells[3], cells[4], cells[5])
                                                   : LineSum<Signal>{cells[3], cells[3].netlist->zero()};
  features.first_choices.push_back(centre | features.add({first.ones, first.twos, second.ones, second.twos}));
  const LineSum<Signal> high = add_three(first.twos, second.twos, first.ones & second.ones);
  features.first_choices.push_back(centre | features.add({first.ones ^ second.ones, high.ones, high.twos}));
}

Features features_for(const LifeMap& map, const SquareSignals& live) {
  Features features;
  const std::uint32_t centre = features.add({live[centre_cell]});
  if (map.neighbourhood() != Neighbourhood::moore || !map.isotropic()) {
    add_cells(features, live, centre, map.neighbourhood());
  } else if (const std::uint32_t total = add_total(features, live); map.counts()) {
    features.first_choices.push_back(centre | total);
  } else {
    add_shapes(features, live, centre, total);
  }
  return features;
}

// Tries choices of features on a netlist of its own, whose inputs are the nine cells.
class Climb {
 public:
  Climb(const LifeMap& map, bool ternary) : netlist_(ternary) {
    SquareSignals live;
    for (int cell = 0; cell < square_cells; ++cell) live[cell] = netlist_.input(cell);
    features_ = features_for(map, live);
    list_examples(map);
    for (const std::uint32_t choice : features_.first_choices) attempt(choice);
    while (effort_ < most_effort) {
      std::uint32_t choice = best_choice_;
      while (random_() % 2 != 0) choice ^= 1U << (random_() % features_.signals.size());
      attempt(choice);
    }
  }

  const FoundGates& best() const { return best_; }

 private:
  void list_examples(const LifeMap& map) {
    std::vector<std::bitset<arrangements>> values;
    for (const Netlist::Node& node : netlist_.nodes()) {
      std::bitset<arrangements> value;
      const auto [a, b, c] = node.operands;
      if (node.kind == Kind::gate) value = apply_table(node.table, values[a], values[b], values[c]);
      for (unsigned cells = 0; node.kind == Kind::input && cells < arrangements; ++cells) {
        value[cells] = ((cells >> node.label) & 1) != 0;
      }
      values.push_back(value);
      columns_.push_back(node.kind == Kind::gate ? columns_[a] | columns_[b] | columns_[c]
                                                 : unsigned{node.kind == Kind::input} << (node.label % 3));
    }
    for (unsigned cells = 0; cells < arrangements; ++cells) {
      std::uint32_t signals = 0;
      for (std::size_t index = 0; index < features_.signals.size(); ++index) {
        const Signal& feature = features_.signals[index];
        signals |= unsigned{values[feature.node][cells] != feature.inverted} << index;
      }
      examples_.push_back({signals, map.next(cells)});
    }
    // Most differ only in cells that no feature tells apart.
    std::ranges::sort(examples_, {}, &Example::signals);
    const auto same = [](const Example& one, const Example& other) { return one.signals == other.signals; };
    examples_.erase(std::unique(examples_.begin(), examples_.end(), same), examples_.end());
  }

  // In half gates: one that reads a single column also serves another cell.
  int cost_of(const FoundGates& found) const {
    std::vector<bool> needed(FoundGates::first_gate + found.gates.size());
    needed[found.result] = true;
    int cost = 0;
    for (std::size_t index = found.gates.size(); index-- > 0;) {
      if (!needed[FoundGates::first_gate + index]) continue;
      for (const int operand : found.gates[index].operands) needed[operand] = true;
      cost += 2 * (netlist_.ternary() ? 1 : binary_gate_count(found.gates[index].table));
    }
    std::vector<bool> node_needed(netlist_.nodes().size());
    for (std::size_t index = 0; index < features_.signals.size(); ++index) {
      if (needed[index]) node_needed[features_.signals[index].node] = true;
    }
    for (std::size_t index = node_needed.size(); index-- > 0;) {
      if (!node_needed[index] || netlist_.nodes()[index].kind != Kind::gate) continue;
      for (const std::int32_t operand : netlist_.nodes()[index].operands) node_needed[operand] = true;
      cost += std::has_single_bit(columns_[index]) ? 1 : 2;
    }
    return cost;
  }

  void attempt(std::uint32_t choice) {
    std::optional<FoundGates> found = search_gates(examples_, choice, netlist_.ternary(), random_);
    effort_ += effort_of_an_attempt + (found ? found->effort : 0);
    if (!found) return;
    const int cost = cost_of(*found);
    if (cost > best_cost_) return;
    best_cost_ = cost;
    best_choice_ = choice;
    best_ = *std::move(found);
  }

  Netlist netlist_;
  Features features_;
  std::vector<unsigned> columns_;  // for each node, those of the square that it reads
  std::vector<Example> examples_;
  std::minstd_rand random_;
  std::int64_t effort_ = 0;
  int best_cost_ = INT32_MAX;
  std::uint32_t best_choice_ = 0;
  FoundGates best_;
};

}  // namespace

Signal map_logic(const LifeMap& map, const SquareSignals& live) {
  Netlist& netlist = *live[0].netlist;
  if (map == LifeMap::from_counts({}, map.neighbourhood())) return netlist.zero();
  const Climb climb(map, netlist.ternary());
  std::vector<Signal> signals = features_for(map, live).signals;
  signals.resize(FoundGates::first_gate);
  for (const auto& [operands, table] : climb.best().gates) {
    signals.push_back(gate(table, signals[operands[0]], signals[operands[1]], signals[operands[2]]));
  }
  return signals[climb.best().result].flipped_if(climb.best().inverted);
}

}  // namespace lightcone
