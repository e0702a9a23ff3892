// The whole future of straight-line code is known, so the value to give up a register is the one
// that is next needed furthest ahead. Inputs can be loaded again; the rest go to the workspace.

#include "core/kernel/program/registers.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/kernel/circuit.hpp"

namespace lightcone {
namespace {

using Kind = Netlist::Kind;
using In = Location::In;

constexpr std::int32_t never = INT32_MAX;

class Allocator {
 public:
  Allocator(const Program& program, int registers, int vector_bytes)
      : nodes_(program.logic.nodes), vector_bytes_(vector_bytes), values_(nodes_.size()), held_(registers) {
    later_uses_.resize(nodes_.size());
    for (auto index = static_cast<std::int32_t>(nodes_.size()); index-- > 0;) {
      if (nodes_[index].kind == Kind::input) values_[index].memory = {In::source, nodes_[index].label};
      for (int place = 0; place < 3; ++place) {
        later_uses_[index][place] = std::exchange(values_[nodes_[index].operands[place]].next_use, index);
      }
    }

    std::vector<std::size_t> outputs(program.stores.size());
    std::iota(outputs.begin(), outputs.end(), 0);
    std::ranges::stable_sort(outputs, {}, [&](std::size_t output) { return program.logic.outputs[output]; });
    auto output = outputs.begin();
    for (std::int32_t index = 0; index < std::ssize(nodes_); ++index) {
      if (nodes_[index].kind != Kind::input && index != 0) compute(index);
      for (; output != outputs.end() && program.logic.outputs[*output] == index; ++output) {
        store(index, {In::target, program.stores[*output]});
      }
      if (values_[index].next_use == never) release(index);
    }
  }

  Allocation allocation;

 private:
  struct Value {
    std::int32_t next_use = never;
    Location in_register;
    Location memory;
  };

  void move(Location to, Location from) { allocation.instructions.push_back({Kind::input, 0, to, {from}}); }
  bool is_held(std::int32_t node) const { return values_[node].in_register.is_register(); }
  Location where(std::int32_t node) const {
    return is_held(node) ? values_[node].in_register : values_[node].memory;
  }

  void hold(std::int32_t node, Location place) {
    values_[node].in_register = place;
    held_[place.index] = node;
  }

  void drop(std::int32_t node) {
    if (is_held(node)) held_[std::exchange(values_[node].in_register, {}).index] = 0;
  }

  void release(std::int32_t node) {
    drop(node);
    if (values_[node].memory.in == In::workspace) vacant_.push_back(std::exchange(values_[node].memory, {}));
  }

  Location take_register(const std::array<std::int32_t, 3>& keep) {
    std::int32_t victim = 0;
    for (std::int32_t number = 0; number < std::ssize(held_); ++number) {
      const std::int32_t node = held_[number];
      if (node == 0) return {In::vector_register, number};
      if (node == keep[0] || node == keep[1] || node == keep[2]) continue;
      if (victim == 0 || values_[node].next_use > values_[victim].next_use) victim = node;
    }
    const Location place = where(victim);
    if (values_[victim].memory.in == In::nothing) move(values_[victim].memory = take_slot(), place);
    drop(victim);
    return place;
  }

  Location take_slot() {
    if (vacant_.empty()) {
      vacant_.push_back({In::workspace, static_cast<std::int32_t>(allocation.workspace_bytes)});
      allocation.workspace_bytes += vector_bytes_;
    }
    const Location slot = vacant_.back();
    vacant_.pop_back();
    return slot;
  }

  void fetch(std::int32_t node, const std::array<std::int32_t, 3>& keep) {
    if (is_held(node)) return;
    hold(node, take_register(keep));
    move(where(node), values_[node].memory);
  }

  void store(std::int32_t node, Location target) {
    if (node != 0) fetch(node, {});
    const Location from = node != 0 ? where(node) : take_register({});
    if (node == 0) allocation.instructions.push_back({Kind::zero, 0, from, {}});
    move(target, from);
  }

  bool is_dead(std::int32_t node) const { return values_[node].next_use == never; }

  // A value that is soon needed again is worth a register.
  bool stays_in_memory(std::int32_t node, std::int32_t now) const {
    return !is_held(node) && values_[node].next_use - now > 2 * std::ssize(held_);
  }

  static void swap_operands(Netlist::Node& gate, int one, int other) {
    std::array<unsigned, 3> columns{gate_table::a, gate_table::b, gate_table::c};
    std::swap(columns[one], columns[other]);
    std::swap(gate.operands[one], gate.operands[other]);
    gate.table = static_cast<std::uint8_t>(apply_table(gate.table, columns[0], columns[1], columns[2]));
  }

  void order_operands(Netlist::Node& gate, std::int32_t now) const {
    auto& operands = gate.operands;
    if (operands[2] == 0) {
      constexpr std::uint8_t only_second = gate_table::b & ~gate_table::a;
      const bool from_memory = stays_in_memory(operands[0], now) && gate.table != only_second;
      if (gate.table == gate_table::only_first || from_memory) swap_operands(gate, 0, 1);
      return;
    }
    // The best to overwrite is one that is finished with, and then one that has to be loaded anyway.
    const auto worth = [&](std::int32_t node) {
      return is_held(node) ? (is_dead(node) ? 0 : 3) : (is_dead(node) ? 1 : 2);
    };
    swap_operands(gate, 0,
                  static_cast<int>(std::ranges::min_element(operands, {}, worth) - operands.begin()));
    if (stays_in_memory(operands[1], now)) swap_operands(gate, 1, 2);
  }

  void compute(std::int32_t index) {
    Netlist::Node node = nodes_[index];
    const auto count = static_cast<int>(3 - std::ranges::count(node.operands, 0));
    for (int place = 0; place < count; ++place)
      values_[node.operands[place]].next_use = later_uses_[index][place];
    if (node.kind == Kind::gate) order_operands(node, index);

    const bool overwrites = count == 3;
    for (int place = overwrites ? 1 : 0; place < count; ++place) {
      const bool may_stay = node.kind == Kind::gate && place == count - 1;
      if (!may_stay || !stays_in_memory(node.operands[place], index))
        fetch(node.operands[place], node.operands);
    }
    Instruction instruction{node.kind, node.table};
    for (int place = 0; place < count; ++place) instruction.operands[place] = where(node.operands[place]);

    const auto can_take = [&](std::int32_t operand) { return is_held(operand) && is_dead(operand); };
    auto* const end = node.operands.begin() + (overwrites ? 1 : count);
    auto* const finished = std::find_if(node.operands.begin(), end, can_take);
    instruction.result = finished != end ? where(*finished) : take_register(node.operands);
    if (overwrites && finished == end) {
      move(instruction.result, instruction.operands[0]);
      instruction.operands[0] = instruction.result;
    }
    allocation.instructions.push_back(instruction);
    for (int place = 0; place < count; ++place) {
      if (is_dead(node.operands[place])) release(node.operands[place]);
    }
    hold(index, instruction.result);
  }

  const std::vector<Netlist::Node>& nodes_;
  int vector_bytes_;
  std::vector<Value> values_;
  std::vector<std::array<std::int32_t, 3>> later_uses_;  // of each operand of each node
  std::vector<std::int32_t> held_;                       // by each register; 0 where it is free
  std::vector<Location> vacant_;
};

}  // namespace

Allocation allocate_registers(const Program& program, int registers, int vector_bytes) {
  return std::move(Allocator(program, registers, vector_bytes).allocation);
}

}  // namespace lightcone
