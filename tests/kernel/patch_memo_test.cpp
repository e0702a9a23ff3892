#include "core/kernel/patch_memo.hpp"

#include <gtest/gtest.h>

#include "core/rule/table/rule_table.hpp"
#include "tests/support/naive.hpp"
#include "tests/support/random_table.hpp"

namespace lightcone::test {
namespace {

void expect_steps_like_the_naive_stepper(PatchMemo& memo, const Rule& rule, const CellMap& start,
                                         int rounds) {
  const int generations = rounds * PatchMemo::generations_per_round;
  const CellMap expected = naive_advance(start, rule, generations);
  std::vector<Square> square(rule.planes());
  const Bitmap cells{square[0].rows.data(), 1, square_side, rule.planes()};
  for (const auto& [at, state] : start) cells.set_state({at.first, at.second}, state);
  memo.step(square.data(), rounds);
  for (std::int64_t y = generations; y < square_side - generations; ++y) {
    for (std::int64_t x = generations; x < square_side - generations; ++x) {
      const auto found = expected.find({x, y});
      ASSERT_EQ(cells.state({x, y}), found == expected.end() ? 0 : found->second) << x << ", " << y;
    }
  }
}

TEST(PatchMemo, IsExactAsItLearnsRemembersAndForgets) {
  for (const Rule& rule : {Rule::parse("WireWorld"), Rule::parse("Railway"),
                           table_rule(RandomTable(2, "hexagonal", "none", 9, 1).text()),
                           table_rule(RandomTable(256, "oneDimensional", "none", 40, 3).text())}) {
    PatchMemo memo(rule.table()->diagram, rule.planes());
    const std::size_t empty = memo.bytes();
    for (unsigned seed = 0; seed < 16; ++seed) {
      const CellMap start =
          random_cells({0, 0, square_side, square_side}, seed % 3 == 0 ? 0.02 : 0.6, seed, rule.states());
      const int rounds = 1 + static_cast<int>(seed % 4);
      expect_steps_like_the_naive_stepper(memo, rule, start, rounds);
      const std::size_t learnt = memo.bytes();
      expect_steps_like_the_naive_stepper(memo, rule, start, rounds);
      EXPECT_EQ(memo.bytes(), learnt);
    }
    memo.forget();
    EXPECT_EQ(memo.bytes(), empty);
    expect_steps_like_the_naive_stepper(memo, rule, random_cells({3, 3, 50, 50}, 0.5, 1, rule.states()), 2);
  }
}

}  // namespace
}  // namespace lightcone::test
