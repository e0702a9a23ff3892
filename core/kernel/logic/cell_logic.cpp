#include "core/kernel/logic/cell_logic.hpp"

#include "core/kernel/logic/map_logic.hpp"
#include "core/kernel/logic/table_logic.hpp"
#include "core/rule/table/rule_table.hpp"

namespace lightcone {
namespace {

using Planes = std::vector<SquareSignals>;

// Where a cell has all the bits of a state. For the highest state of a rule, that is that state.
Signal has_bits(const Planes& planes, int cell, unsigned state) {
  Signal all = ~planes[0][cell].netlist->zero();
  for (std::size_t plane = 0; plane < planes.size(); ++plane) {
    if (((state >> plane) & 1) != 0) all = all & planes[plane][cell];
  }
  return all;
}

Signal is_dying(const Planes& planes, int cell) {
  Signal any = planes[0][cell].netlist->zero();
  for (std::size_t plane = 1; plane < planes.size(); ++plane) any = any | planes[plane][cell];
  return any;
}

std::vector<Signal> generations_logic(const LifeMap& map, int states, const Planes& planes) {
  SquareSignals live = planes[0];
  for (int cell = 0; states > 3 && cell < square_cells; ++cell)
    live[cell] = live[cell] & ~is_dying(planes, cell);
  const Signal lives = map_logic(map, live);
  const Signal dying = is_dying(planes, centre_cell);
  const Signal odd = planes[0][centre_cell];
  if (states == 3) return {lives & ~dying, odd & ~lives};
  if (states == 4) return {(dying & ~odd) | (lives & ~dying), (dying & ~odd) | (odd & ~dying & ~lives)};

  // A cell that is dying or dies now counts up, and the last state goes to 0.
  const Signal goes_on = ~has_bits(planes, centre_cell, states - 1);
  std::vector<Signal> next{(dying & ~odd & goes_on) | (lives & ~dying)};
  Signal carry = odd & (dying | ~lives);
  for (std::size_t plane = 1; plane < planes.size(); ++plane) {
    next.push_back((planes[plane][centre_cell] ^ carry) & goes_on);
    carry = carry & planes[plane][centre_cell];
  }
  return next;
}

std::vector<Signal> history_logic(const LifeMap& map, const Planes& planes) {
  Signal by_boundary = planes[0][0].netlist->zero();
  for (int column = 2; column >= 0; --column) {
    Signal in_column = by_boundary.netlist->zero();
    for (const int cell : {column + 6, column + 3, column}) {
      if ((((neighbours_of(map.neighbourhood()) | centre_bit) >> cell) & 1) == 0) continue;
      in_column = in_column | has_bits(planes, cell, Rule::boundary);
    }
    by_boundary = by_boundary | in_column;
  }
  const Signal live = planes[0][centre_cell];
  const Signal twos = planes[1][centre_cell];
  const Signal fours = planes[2][centre_cell];
  const Signal lives = map_logic(map, planes[0]) & ~(live & by_boundary) & ~(twos & fours);
  // A birth turns 0 and 2 into 1, and 4 into 3. A death turns 1 into 2, and 3 and 5 into 4.
  const Signal born = lives & ~live;
  const Signal dies = live & ~lives;
  return {lives, (born & fours) | (dies & ~twos & ~fours) | (twos & ~(lives ^ live)),
          (fours & ~born) | (dies & twos)};
}

}  // namespace

CellLogic cell_logic(const Rule& rule, bool ternary) {
  Netlist netlist(ternary);
  Planes planes(rule.planes());
  for (int input = 0; input < rule.planes() * square_cells; ++input) {
    planes[input / square_cells][input % square_cells] = netlist.input(input);
  }
  const std::vector<Signal> next = [&]() -> std::vector<Signal> {
    switch (rule.family()) {
      case Rule::Family::generations: return generations_logic(rule.map(), rule.states(), planes);
      case Rule::Family::history: return history_logic(rule.map(), planes);
      case Rule::Family::table: return table_logic(rule.table()->diagram, planes);
      default: return {map_logic(rule.map(), planes[0])};
    }
  }();
  const bool isotropic = rule.table() != nullptr
                             ? rule.table()->unchanged_by.size() == 8
                             : rule.neighbourhood() == Neighbourhood::moore && rule.map().isotropic();
  return {Logic::of(next), ternary, isotropic};
}

}  // namespace lightcone
