#pragma once

// A boolean circuit that is put together at run time. Asking for a gate that exists gives the one
// that is there, so copies of a circuit for neighbouring cells share whatever they have in common.

#include <tsl/robin_map.h>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace lightcone {

class Netlist;

// The output of a node, or its inverse. Inverting is free: the next gate takes it into its table.
struct Signal {
  Netlist* netlist = nullptr;
  std::int32_t node = 0;
  bool inverted = false;

  Signal operator~() const { return {netlist, node, !inverted}; }
  Signal flipped_if(bool flip) const { return {netlist, node, inverted != flip}; }
};

// For tables, see `gate_table`.
Signal gate(std::uint8_t table, Signal a, Signal b, Signal c);
Signal operator&(Signal a, Signal b);
Signal operator|(Signal a, Signal b);
Signal operator^(Signal a, Signal b);

// Applies a table to each bit of three words.
template <class Word>
constexpr Word apply_table(unsigned table, Word a, Word b, Word c) {
  Word result{};
  for (int row = 0; row < 8; ++row) {
    if (((table >> row) & 1) == 0) continue;
    result |= ((row & 4) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b) & ((row & 1) != 0 ? c : ~c);
  }
  return result;
}

// The fewest gates of and, or, xor and and-not that make a table or its inverse.
int binary_gate_count(std::uint8_t table);

// Every node is 0 where all the inputs are, as empty space is under a rule. So no gate is ever
// needed just to invert, and those with two inputs are the four that every processor has.
class Netlist {
 public:
  enum class Kind : std::uint8_t {
    zero,  // node 0, which also fills the places of operands that a node does not have
    input,
    gate,
    shift_up,  // each bit moves one place within its 64-bit lane
    shift_down,
    from_previous_lane,
    from_next_lane,
  };

  struct Node {
    Kind kind = Kind::zero;
    std::uint8_t table = 0;
    std::int32_t label = 0;  // of an input
    std::array<std::int32_t, 3> operands{};

    friend bool operator==(const Node&, const Node&) = default;
  };

  // Without `ternary`, a gate with three inputs is made of several with two.
  explicit Netlist(bool ternary);
  Netlist(const Netlist&) = delete;  // signals point to it

  bool ternary() const { return ternary_; }

  // Operands come before their users.
  const std::vector<Node>& nodes() const { return nodes_; }

  Signal zero() { return {this, 0}; }
  Signal input(std::int32_t label) { return add({.kind = Kind::input, .label = label}); }
  Signal gate(std::uint8_t table, Signal a, Signal b, Signal c);
  Signal moved(Kind how, Signal signal);

 private:
  struct NodeHash {
    std::size_t operator()(const Node& node) const;
  };

  Signal add(const Node& node);

  bool ternary_;
  std::vector<Node> nodes_{Node{}};
  tsl::robin_map<Node, std::int32_t, NodeHash> index_;
};

// A finished circuit: the nodes that its outputs need and no others, in their first order.
struct Logic {
  // Where the netlist has three-input gates, this merges each gate into its only user if it fits.
  static Logic of(std::span<const Signal> outputs);

  int gate_count() const;

  std::vector<Netlist::Node> nodes;
  std::vector<std::int32_t> outputs;
};

}  // namespace lightcone
