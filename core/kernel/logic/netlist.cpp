#include "core/kernel/logic/netlist.hpp"

#include <algorithm>
#include <cassert>
#include <optional>

#include "core/kernel/circuit.hpp"

namespace lightcone {
namespace {

using Node = Netlist::Node;
using Kind = Netlist::Kind;

// The tables of the three operands themselves.
constexpr std::array<unsigned, 3> columns{gate_table::a, gate_table::b, gate_table::c};

bool depends_on(unsigned table, int operand) {
  return ((table & columns[operand]) >> (4 >> operand)) != (table & ~columns[operand]);
}

// A table as one two-input gate on two simpler tables.
struct Formula {
  int gates = 99;
  std::uint8_t join = 0;
  std::uint8_t left = 0;
  std::uint8_t right = 0;
};

std::array<Formula, 256> find_formulas() {
  std::array<Formula, 256> formulas;
  std::array<std::vector<std::uint8_t>, 6> by_gates{{{0, gate_table::a, gate_table::b, gate_table::c}}};
  for (const std::uint8_t table : by_gates[0]) formulas[table].gates = 0;
  for (int gates = 1; gates < std::ssize(by_gates); ++gates) {
    const auto offer = [&](std::uint8_t table, const Formula& formula) {
      if (formulas[table].gates <= gates) return;
      formulas[table] = formula;
      by_gates[gates].push_back(table);
    };
    for (int on_left = 0; on_left < gates; ++on_left) {
      for (const std::uint8_t left : by_gates[on_left]) {
        for (const std::uint8_t right : by_gates[gates - 1 - on_left]) {
          offer(left ^ right, {gates, gate_table::differ, left, right});
          offer(left & right, {gates, gate_table::both, left, right});
          offer(left | right, {gates, gate_table::either, left, right});
          offer(left & ~right, {gates, gate_table::only_first, left, right});
        }
      }
    }
  }
  return formulas;
}

const Formula& formula_for(std::uint8_t table) {
  static const std::array<Formula, 256> formulas = find_formulas();
  return formulas[(table & 1) != 0 ? 255 - table : table];
}

Signal expand(std::uint8_t table, const std::array<Signal, 3>& operands) {
  for (int operand = 0; operand < 3; ++operand) {
    if (table == columns[operand]) return operands[operand];
  }
  const Formula& formula = formula_for(table);
  const Signal left = expand(formula.left, operands);
  const Signal right = expand(formula.right, operands);
  return gate(formula.join, left, right, right);
}

// Up to three different nodes, and the table of each in a gate on them.
class Operands {
 public:
  bool add(std::int32_t node) {
    auto* const place = std::ranges::find_if(nodes, [node](std::int32_t other) { return other <= node; });
    if (node == 0 || (place != nodes.end() && *place == node)) return true;
    if (nodes[2] != 0) return false;
    std::move_backward(place, nodes.end() - 1, nodes.end());
    *place = node;
    return true;
  }

  unsigned column_of(std::int32_t node) const {
    return node == 0 ? 0 : columns[std::ranges::find(nodes, node) - nodes.begin()];
  }

  std::array<std::int32_t, 3> nodes{};  // in descending order
};

// `user` with the gate `inner`, one of its operands, taken into it.
std::optional<Node> merged(const Node& user, std::int32_t index, const Node& inner) {
  Operands operands;
  for (const std::int32_t node : user.operands) operands.add(node != index ? node : 0);
  for (const std::int32_t node : inner.operands) {
    if (!operands.add(node)) return std::nullopt;
  }
  const auto table_of = [](const Node& node, auto column) {
    return apply_table(node.table, column(node.operands[0]), column(node.operands[1]),
                       column(node.operands[2]));
  };
  const unsigned inner_table = table_of(inner, [&](std::int32_t node) { return operands.column_of(node); });
  const unsigned table = table_of(
      user, [&](std::int32_t node) { return node == index ? inner_table : operands.column_of(node); });
  return Node{Kind::gate, static_cast<std::uint8_t>(table), 0, operands.nodes};
}

std::vector<int> count_uses(const std::vector<Node>& nodes, std::span<const Signal> outputs) {
  std::vector<int> uses(nodes.size());
  for (const Signal& output : outputs) ++uses[output.node];
  for (std::size_t index = nodes.size() - 1; index > 0; --index) {
    if (uses[index] == 0) continue;
    for (const std::int32_t operand : nodes[index].operands) ++uses[operand];
  }
  return uses;
}

void merge_gates(std::vector<Node>& nodes, const std::vector<int>& uses) {
  for (Node& user : nodes) {
    for (int place = 0; user.kind == Kind::gate && place < 3; ++place) {
      const std::int32_t inner = user.operands[place];
      if (nodes[inner].kind != Kind::gate || uses[inner] != 1) continue;
      if (const std::optional<Node> both = merged(user, inner, nodes[inner])) {
        user = *both;
        place = -1;
      }
    }
  }
}

}  // namespace

Signal gate(std::uint8_t table, Signal a, Signal b, Signal c) { return a.netlist->gate(table, a, b, c); }
Signal operator&(Signal a, Signal b) { return gate(gate_table::both, a, b, b); }
Signal operator|(Signal a, Signal b) { return gate(gate_table::either, a, b, b); }
Signal operator^(Signal a, Signal b) { return gate(gate_table::differ, a, b, b); }

int binary_gate_count(std::uint8_t table) { return formula_for(table).gates; }

Netlist::Netlist(bool ternary) : ternary_(ternary) {}

Signal Netlist::gate(std::uint8_t table, Signal a, Signal b, Signal c) {
  Operands operands;
  for (const Signal& signal : {a, b, c}) operands.add(signal.node);
  const auto column = [&](Signal signal) {
    return operands.column_of(signal.node) ^ (signal.inverted ? 0xFF : 0);
  };
  const unsigned sorted = apply_table(table, column(a), column(b), column(c));
  const bool inverted = (sorted & 1) != 0;
  const auto plain = static_cast<std::uint8_t>(inverted ? ~sorted : sorted);

  std::array<Signal, 3> used{zero(), zero(), zero()};
  bool some_unused = false;
  for (int operand = 0; operand < 3; ++operand) {
    if (depends_on(plain, operand)) used[operand].node = operands.nodes[operand];
    some_unused |= used[operand].node != operands.nodes[operand];
  }
  if (some_unused) return gate(plain, used[0], used[1], used[2]).flipped_if(inverted);
  if (used[1].node == 0) return used[0].flipped_if(inverted);
  if (!ternary_ && used[2].node != 0) return expand(plain, used).flipped_if(inverted);
  return add({Kind::gate, plain, 0, operands.nodes}).flipped_if(inverted);
}

Signal Netlist::moved(Kind how, Signal signal) {
  return add({.kind = how, .operands = {signal.node}}).flipped_if(signal.inverted);
}

std::size_t Netlist::NodeHash::operator()(const Node& node) const {
  std::uint64_t hash = static_cast<unsigned>(node.kind) + 8U * node.table;
  for (const std::int32_t part : {node.label + node.operands[0], node.operands[1], node.operands[2]}) {
    hash = ((hash << 20 | hash >> 44) ^ static_cast<std::uint32_t>(part)) * 0x9E3779B97F4A7C15U;
  }
  return hash >> 32;
}

Signal Netlist::add(const Node& node) {
  const auto [entry, is_new] = index_.try_emplace(node, static_cast<std::int32_t>(nodes_.size()));
  if (is_new) nodes_.push_back(node);
  return {this, entry->second};
}

Logic Logic::of(std::span<const Signal> outputs) {
  const Netlist& netlist = *outputs.front().netlist;
  std::vector<Node> all = netlist.nodes();
  if (netlist.ternary()) merge_gates(all, count_uses(all, outputs));
  const std::vector<int> uses = count_uses(all, outputs);

  Logic logic{{Node{}}};
  std::vector<std::int32_t> new_index(all.size());
  for (std::size_t index = 1; index < all.size(); ++index) {
    if (uses[index] == 0) continue;
    new_index[index] = static_cast<std::int32_t>(logic.nodes.size());
    for (std::int32_t& operand : logic.nodes.emplace_back(all[index]).operands) operand = new_index[operand];
  }
  for (const Signal& output : outputs) {
    assert(!output.inverted);
    logic.outputs.push_back(new_index[output.node]);
  }
  return logic;
}

int Logic::gate_count() const { return static_cast<int>(std::ranges::count(nodes, Kind::gate, &Node::kind)); }

}  // namespace lightcone
