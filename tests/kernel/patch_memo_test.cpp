#include "core/kernel/patch_memo.hpp"

#include <gtest/gtest.h>

#include "core/rule/table/rule_table.hpp"
#include "tests/support/naive.hpp"
#include "tests/support/random_table.hpp"

namespace lightcone::test {
namespace {

void expect_steps_like_the_naive_stepper(PatchMemo& memo, const Rule& rule, const CellMap& start,
                                         int generations) {
  const CellMap expected = naive_advance(start, rule, generations);
  std::vector<Square> square(rule.planes());
  const Bitmap cells{square[0].rows.data(), 1, square_side, rule.planes()};
  for (const auto& [at, state] : start) cells.set_state({at.first, at.second}, state);
  if (generations == 1) {
    memo.step_once(square.data());
  } else {
    memo.step(square.data(), generations / PatchMemo::generations_per_round);
  }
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
    for (unsigned seed = 0; seed < 20; ++seed) {
      const CellMap start =
          random_cells({0, 0, square_side, square_side}, seed % 3 == 0 ? 0.02 : 0.6, seed, rule.states());
      const int generations = std::array{1, 4, 8, 12, 16}[seed % 5];
      expect_steps_like_the_naive_stepper(memo, rule, start, generations);
      const std::size_t learnt = memo.bytes();
      expect_steps_like_the_naive_stepper(memo, rule, start, generations);
      EXPECT_EQ(memo.bytes(), learnt);
    }
    memo.forget();
    EXPECT_EQ(memo.bytes(), empty);
    for (const int generations : {8, 1})
      expect_steps_like_the_naive_stepper(memo, rule, random_cells({3, 3, 50, 50}, 0.5, 1, rule.states()),
                                          generations);
  }
}

}  // namespace
}  // namespace lightcone::test
