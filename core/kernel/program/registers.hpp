#pragma once

// Turns a Program into instructions on a fixed number of vector registers.

#include "core/kernel/program/program.hpp"

namespace lightcone {

struct Location {
  enum class In : std::uint8_t { nothing, vector_register, source, target, workspace };

  In in = In::nothing;
  std::int32_t index = 0;  // a register's number, or an offset in bytes

  bool is_register() const { return in == In::vector_register; }
};

// The kind `input` is a move, to or from a register. Otherwise the result is a register, and so is
// every operand but the last of a gate. A gate with three operands overwrites its first, and one
// with two is an and, an or, an xor, or an and with the first inverted.
struct Instruction {
  Netlist::Kind kind;
  std::uint8_t table;
  Location result;
  std::array<Location, 3> operands;
};

struct Allocation {
  std::vector<Instruction> instructions;
  std::size_t workspace_bytes = 0;
};

Allocation allocate_registers(const Program& program, int registers, int vector_bytes);

}  // namespace lightcone
