#include <gtest/gtest.h>

#include <random>

#include "core/kernel/catalog.hpp"
#include "core/kernel/table_walk.hpp"
#include "core/rule/table/rule_table.hpp"
#include "lightcone/error.hpp"
#include "tests/support/naive.hpp"
#include "tests/support/random_table.hpp"

namespace lightcone::test {
namespace {

// Calls check(kernel) for each kernel in the catalog that runs the rule, on each instruction set.
template <class Check>
void for_each_kernel(const Rule& rule, Check check) {
  for (const KernelMaker& maker : kernel_catalog()) {
    for (const std::string_view simd : supported_simd()) {
      SCOPED_TRACE(testing::Message() << maker.name << " on " << simd << ", " << rule.name());
      if (const auto kernel = maker.make(rule, find_simd(simd))) check(*kernel);
      if (!maker.uses_simd) break;
    }
  }
}

void write_cells(const CellMap& cells, Point offset, Bitmap bitmap) {
  for (const auto& [at, state] : cells) bitmap.set_state(Point{at.first, at.second} + offset, state);
}

class Kernels : public testing::TestWithParam<const char*> {};

TEST_P(Kernels, StepBlocksOfAwkwardSizesLikeTheNaiveStepper) {
  const std::vector<Point> sizes{{1, 1},    {1, 9},   {2, 2},    {3, 1},    {7, 16},  {8, 17},   {9, 15},
                                 {63, 33},  {64, 64}, {65, 7},   {127, 8},  {128, 3}, {129, 31}, {255, 5},
                                 {256, 32}, {257, 2}, {511, 14}, {512, 16}, {513, 9}, {1030, 18}};
  Pages scratch;
  unsigned seed = 0;
  for (const Point size : sizes) {
    for (const bool wrap : {false, true}) {
      Rule rule = Rule::parse(GetParam());
      rule.topology = {wrap ? Topology::Kind::torus : Topology::Kind::plane, size.x, size.y};
      const int generations = 1 + static_cast<int>(++seed % 6);
      const CellMap start = random_cells(rule.topology.bounds(), 0.4, seed, rule.states());
      const Rect area{8, 3, size.x, size.y};
      const Point offset = area.corner() - rule.topology.bounds().corner();
      const std::int64_t stride = ceil_div(area.right(), 64);
      const auto bitmap_of = [&](std::vector<std::uint64_t>& words) {
        words.resize(stride * area.bottom() * rule.planes());
        return Bitmap{words.data(), stride, stride * area.bottom(), rule.planes()};
      };
      std::vector<std::uint64_t> source;
      std::vector<std::uint64_t> expected;
      write_cells(start, offset, bitmap_of(source));
      write_cells(naive_advance(start, rule, generations), offset, bitmap_of(expected));
      for_each_kernel(rule, [&](const Kernel& kernel) {
        std::vector<std::uint64_t> result;
        kernel.step({bitmap_of(source), area, wrap, wrap, bitmap_of(result), area}, generations, scratch);
        EXPECT_TRUE(result == expected);
      });
    }
  }
}

TEST_P(Kernels, StepSquaresLikeTheNaiveStepper) {
  const Rule rule = Rule::parse(GetParam());
  constexpr Rect whole{0, 0, square_side, square_side};
  Pages scratch;
  for (const int generations : {1, 2, 7, 8, 16}) {
    const CellMap start = random_cells(whole, 0.4, generations, rule.states());
    const CellMap expected = naive_advance(start, rule, generations);
    for_each_kernel(rule, [&](const Kernel& kernel) {
      // The second of two, so that the walk from one to the next is checked too.
      std::vector<Square> squares(2 * static_cast<std::size_t>(rule.planes()));
      const Bitmap cells{squares[rule.planes()].rows.data(), 1, square_side, rule.planes()};
      write_cells(start, {}, cells);
      kernel.step_squares(squares, generations, scratch);
      const Rect valid = whole.grown(-generations);
      for (std::int64_t y = valid.y; y < valid.bottom(); ++y) {
        for (std::int64_t x = valid.x; x < valid.right(); ++x) {
          const auto found = expected.find({x, y});
          ASSERT_EQ(cells.state({x, y}), found == expected.end() ? 0 : found->second) << x << ", " << y;
        }
      }
    });
  }
}

TEST(Patches, StepLikeTheNaiveStepper) {
  for (const Rule& rule :
       {table_rule(RandomTable(3, "hexagonal", "rotate6", 5, 1).text()),
        table_rule(RandomTable(6, "vonNeumann", "rotate4reflect", 30, 2).text()),
        table_rule(RandomTable(256, "oneDimensional", "none", 40, 3).text()), Rule::parse("WireWorld")}) {
    PatchWalker walker(rule.table()->diagram);
    for (unsigned seed = 0; seed < 400; ++seed) {
      const int generations = 1 + static_cast<int>(seed % 2);
      const CellMap start =
          random_cells({0, 0, patch_side, patch_side}, 0.1 * (seed % 7), seed, rule.states());
      Patch patch{};
      for (const auto& [at, state] : start)
        patch[at.second] |= static_cast<std::uint64_t>(state) << (8 * at.first);
      walker.step(patch, generations);
      CellMap expected = naive_advance(start, rule, generations);
      for (int y = 2; y < 6; ++y) {
        for (int x = 2; x < 6; ++x)
          ASSERT_EQ((patch[y] >> (8 * x)) & 0xFF, (expected[{x, y}])) << x << ", " << y;
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(
    Rules, Kernels,
    testing::Values(
        "B3/S23", "B36/S23", "B3678/S34678", "B2/S", "B1357/S02468", "B45678/S2345", "B2/S34H", "B13/S012V",
        "B2-a3ij/S12e4-kw", "345/2/4", "/2/3", "2/13/21", "LifeHistory", "WireWorld", "Langtons-Ant",
        "Railway", "B2/S34HHistory", "B03/S23", "B0124-k/S1c25", "B/S", "B/S012345678", "23/3/256", "W110",
        "MAP7ZLeNw", "MAPBTIGcPIVq3tGBvMUyeDGAg/5",
        "MAPD30m0uDCpZ6cyvXZt9q3GGNvEs4vFHy8Z3xk0Qd7rTq1oP5uWmJ2aXf9LhB6iYeKsN4gVwR8cDzE3jHtA0bM7g"));

TEST(Simd, RefusesAnInstructionSetThatIsNotThere) { EXPECT_THROW(find_simd("mmx"), UsageError); }

}  // namespace
}  // namespace lightcone::test
