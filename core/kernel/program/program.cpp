#include "core/kernel/program/program.hpp"

#include <functional>

namespace lightcone {
namespace {

using Kind = Netlist::Kind;

class Wiring {
 public:
  explicit Wiring(const CellLogic& cell)
      : netlist(cell.ternary), cell_(cell), copies_(cell.logic.nodes.size()) {}

  // Adds a copy of the circuit, with input(plane, dx, dy) for its inputs.
  void add_cell(const std::function<Signal(int, int, int)>& input, std::int64_t offset,
                std::int64_t plane_bytes) {
    for (std::size_t index = 0; index < copies_.size(); ++index) {
      const auto& [kind, table, label, operands] = cell_.logic.nodes[index];
      copies_[index] = kind == Kind::zero ? netlist.zero()
                       : kind == Kind::input
                           ? input(label / square_cells, label % 3 - 1, label % square_cells / 3 - 1)
                           : gate(table, copies_[operands[0]], copies_[operands[1]], copies_[operands[2]]);
    }
    for (int plane = 0; plane < cell_.planes(); ++plane) {
      outputs_.push_back(copies_[cell_.logic.outputs[plane]]);
      stores_.push_back(static_cast<std::int32_t>(offset + plane * plane_bytes));
    }
  }

  // The second of each pair of cells is wired up mirrored, so that it shares gates with the first.
  int facing(int index) const { return cell_.isotropic && index % 2 != 0 ? -1 : 1; }

  Signal load(std::int64_t offset) { return netlist.input(static_cast<std::int32_t>(offset)); }

  Signal beside(Signal row, int dx) {
    return dx == 0 ? row : netlist.moved(dx < 0 ? Kind::shift_up : Kind::shift_down, row);
  }

  Program finish(int stride = 0) { return {Logic::of(outputs_), std::move(stores_), stride}; }

  Netlist netlist;

 private:
  const CellLogic& cell_;
  std::vector<Signal> copies_;
  std::vector<Signal> outputs_;
  std::vector<std::int32_t> stores_;
};

constexpr int square_bytes = sizeof(Square);

}  // namespace

Program band_program(const CellLogic& cell, const Bands& bands, const Rect& runs) {
  Wiring wiring(cell);
  for (auto run = static_cast<int>(runs.right() - 1); run >= runs.x; --run) {
    for (int row = 0; row < runs.height; ++row) {
      const auto input = [&](int plane, int dx, int dy) {
        if (bands.transposed && !cell.isotropic) std::swap(dx, dy);
        return wiring.load((row + dy * wiring.facing(row)) * bands.pitch + plane * bands.plane_pitch +
                           bands.column_offset(run + dx * wiring.facing(run)));
      };
      wiring.add_cell(input, row * bands.pitch + bands.run_offset(run), bands.plane_pitch);
    }
  }
  return wiring.finish();
}

Program lattice_program(const CellLogic& cell, const Lattice& lattice, bool in_pairs) {
  Wiring wiring(cell);
  for (int slot = 0; slot < (in_pairs ? 2 : 1); ++slot) {
    const auto input = [&](int plane, int dx, int dy) {
      return wiring.load(8 * (dy * lattice.pitch + plane * lattice.plane_pitch +
                              (slot + dx * wiring.facing(slot)) * lattice.lanes));
    };
    wiring.add_cell(input, 8 * slot * lattice.lanes, 8 * lattice.plane_pitch);
  }
  return wiring.finish(in_pairs ? static_cast<int>(16 * lattice.lanes) : 0);
}

Program dealt_square_program(const CellLogic& cell, int vector_bytes) {
  Wiring wiring(cell);
  const int vectors = square_bytes / vector_bytes;
  for (int vector = 0; vector < vectors; ++vector) {
    const auto input = [&](int plane, int dx, int dy) {
      // A circuit shares the gates on its columns, and here it is rows that can be shared.
      if (cell.isotropic) std::swap(dx, dy);
      const int from = vector + dy * wiring.facing(vector);
      Signal rows = wiring.load(plane * square_bytes + (from + vectors) % vectors * vector_bytes);
      if (from < 0) rows = wiring.netlist.moved(Kind::from_previous_lane, rows);
      if (from == vectors) rows = wiring.netlist.moved(Kind::from_next_lane, rows);
      return wiring.beside(rows, dx);
    };
    wiring.add_cell(input, vector * vector_bytes, square_bytes);
  }
  return wiring.finish(cell.planes() * square_bytes);
}

Program plain_square_program(const CellLogic& cell) {
  Wiring wiring(cell);
  const auto input = [&](int plane, int dx, int dy) {
    return wiring.beside(wiring.load(plane * square_bytes + dy * 8), dx);
  };
  wiring.add_cell(input, 0, square_bytes);
  return wiring.finish();
}

}  // namespace lightcone
