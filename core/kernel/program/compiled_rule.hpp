#pragma once

#include <map>
#include <mutex>

#include "core/kernel/program/program.hpp"
#include "core/kernel/program/routine.hpp"

namespace lightcone {

// A circuit with its routine for each layout, made when it is first needed. Threads may share it.
class CompiledRule {
 public:
  // `vector_bytes` is that of the machine code to generate, or 0 for the interpreter.
  CompiledRule(CellLogic cell, int vector_bytes)
      : cell_(std::move(cell)), gate_count_(cell_.logic.gate_count()), vector_bytes_(vector_bytes) {}

  int gate_count() const { return gate_count_; }

  // Whether squares are better stepped whole in the dealt layout, with a copy of the circuit for each
  // vector, than with one copy that passes over quiet rows.
  bool suits_dealt_squares() const;

  // Steps two rows of bands, given the bytes of a run.
  const Routine& for_bands(const Bands& bands) const;
  const Routine& for_squares(bool dealt) const;

  // Steps a line, given its bytes in one plane.
  const Routine& for_lattice(const Lattice& lattice) const;

 private:
  std::unique_ptr<Routine> compile(const Program& program) const;

  CellLogic cell_;
  int gate_count_;
  int vector_bytes_;
  mutable std::mutex mutex_;
  // By the length of a run, and whether the cells are transposed.
  mutable std::map<std::pair<std::int64_t, bool>, std::unique_ptr<Routine>> for_bands_;
  mutable std::map<std::int64_t, std::unique_ptr<Routine>> for_lattices_;  // by the slots
  mutable std::once_flag squares_once_;
  mutable std::unique_ptr<Routine> for_squares_;
};

}  // namespace lightcone
