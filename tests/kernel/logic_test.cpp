#include <gtest/gtest.h>

#include <bit>
#include <random>

#include "core/kernel/logic/cell_logic.hpp"
#include "core/rule/hensel.hpp"
#include "tests/support/random_table.hpp"

namespace lightcone::test {
namespace {

int evaluate(const CellLogic& cell, const SquareStates& cells) {
  std::vector<unsigned> values;
  for (const auto& [kind, table, label, operands] : cell.logic.nodes) {
    if (kind == Netlist::Kind::gate) {
      values.push_back((table >> (4 * values[operands[0]] + 2 * values[operands[1]] + values[operands[2]])) &
                       1);
    } else {
      values.push_back(kind == Netlist::Kind::input ? (cells[label % 9] >> (label / 9)) & 1 : 0);
    }
  }
  int state = 0;
  for (int plane = 0; plane < cell.planes(); ++plane) state |= values[cell.logic.outputs[plane]] << plane;
  return state;
}

// Tries every arrangement of live cells, with each state at the centre.
void expect_follows(const Rule& rule, std::mt19937& random) {
  for (const bool ternary : {false, true}) {
    const CellLogic cell = cell_logic(rule, ternary);
    for (unsigned trial = 0; trial < (rule.states() == 2 ? 1 : 4) * arrangements; ++trial) {
      SquareStates cells{};
      for (int at = 0; at < square_cells; ++at) {
        cells[at] = ((trial >> at) & 1) != 0 ? 1 : trial < arrangements ? 0 : random() % rule.states();
      }
      ASSERT_EQ(evaluate(cell, cells), rule.next(cells)) << rule.name() << (ternary ? ", ternary" : "");
    }
  }
}

LifeMap random_map(Neighbourhood neighbourhood, unsigned (*class_of)(unsigned), std::mt19937& random) {
  std::array<bool, arrangements> coins{};
  const unsigned odds = 2 + random() % 3;
  for (std::size_t i = 1; i < coins.size(); ++i) coins[i] = random() % odds == 0;
  return LifeMap::from(neighbourhood, [&](unsigned cells) { return coins[class_of(cells)]; });
}

unsigned by_count(unsigned cells) { return std::popcount(cells & ~centre_bit) + (cells & centre_bit); }
unsigned by_letter(unsigned cells) { return by_count(cells) + 32 * hensel_index(cells); }
unsigned by_cells(unsigned cells) { return cells; }

TEST(Logic, FollowsRandomMapsOnEveryArrangement) {
  std::mt19937 random(2);
  for (const Neighbourhood shape :
       {Neighbourhood::moore, Neighbourhood::hexagonal, Neighbourhood::von_neumann}) {
    for (int trial = 0; trial < 100; ++trial)
      expect_follows(Rule(random_map(shape, by_count, random)), random);
    for (int trial = 0; trial < 8; ++trial) expect_follows(Rule(random_map(shape, by_cells, random)), random);
    for (int trial = 0; trial < 8; ++trial)
      expect_follows(Rule::history(random_map(shape, by_count, random)), random);
  }
  for (int trial = 0; trial < 30; ++trial)
    expect_follows(Rule(random_map(Neighbourhood::moore, by_letter, random)), random);
}

TEST(Logic, FollowsGenerationsWithEveryNumberOfStates) {
  std::mt19937 random(3);
  for (int states = 3; states <= Rule::max_states; ++states) {
    expect_follows(Rule::generations(random_map(Neighbourhood::moore, by_count, random), states), random);
  }
}

TEST(Logic, FollowsRandomTables) {
  std::mt19937 random(4);
  for (const int states : {2, 3, 5, 8, 9, 17, 23, 64, 65, 130, 256}) {
    expect_follows(table_rule(RandomTable(states, "vonNeumann", "none", 7, states).text()), random);
    expect_follows(table_rule(RandomTable(states, "oneDimensional", "reflect", 20, states).text()), random);
  }
  for (const char* name : {"WireWorld", "Langtons-Ant", "Railway"}) expect_follows(Rule::parse(name), random);
}

// The speed of these families rests on the size of their circuits.
TEST(Logic, StaysSmall) {
  std::mt19937 random(5);
  for (int trial = 0; trial < 200; ++trial) {
    EXPECT_LE(cell_logic(Rule(random_map(Neighbourhood::moore, by_count, random)), true).logic.gate_count(),
              17);
  }
  for (int trial = 0; trial < 10; ++trial) {
    EXPECT_LE(cell_logic(Rule(random_map(Neighbourhood::moore, by_letter, random)), true).logic.gate_count(),
              52);
  }
}

}  // namespace
}  // namespace lightcone::test
