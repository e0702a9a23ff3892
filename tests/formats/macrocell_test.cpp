#include <fmt/core.h>

#include <algorithm>

#include "core/formats/macrocell.hpp"
#include "tests/formats/helpers.hpp"

namespace lightcone::test {
namespace {

// A square of 2^level cells a side, with a glider in every 8x8.
std::string wallpaper(int level) {
  std::string text = "[M2]\n.*$..*$***$\n";
  for (int above = 4; above <= level; ++above) text += fmt::format("{0} {1} {1} {1} {1}\n", above, above - 3);
  return text;
}

TEST(Macrocell, TheRootsSouthEastChildStartsAtZeroOne) {
  EXPECT_EQ(cells_in("[M2]\n.*$..*$***$\n4 0 0 0 1\n"), glider({0, 1}));
  EXPECT_EQ(cells_in("[M2]\n.*$..*$***$\n"), glider({-4, -3}));
  EXPECT_EQ(cells_in("[M2]\n.*$..*$***$\n4 1 0 0 0\n5 2 0 0 0\n6 3 0 0 0\n7 4 0 0 0\n8 0 5 0 0\n"),
            glider({0, -127}));
}

TEST(Macrocell, WritesTheHeaderAndEachNodeOnce) {
  CellMap two = glider({0, 1});
  two.merge(glider({8, 1}));
  const Pattern pattern{to_cells(two), Rule::parse("B36/S23"), 1234, {"#N Pair"}};
  EXPECT_EQ(pattern_text(pattern, Format::macrocell),
            "[M2] (lightcone)\n#R B36/S23\n#G 1234\n#N Pair\n.*$..*$***$\n4 1 1 0 0\n5 2 0 0 0\n6 0 0 0 3\n");
}

TEST(Macrocell, HasStatesInTwoByTwoLeaves) {
  const Pattern pattern = parse("[M2]\n#R /2/200\n1 1 0 2 199\n2 0 0 0 1\n");
  EXPECT_EQ(to_map(pattern.cells), (CellMap{{{0, 1}, 1}, {{0, 2}, 2}, {{1, 2}, 199}}));
  EXPECT_THAT(pattern_text(pattern, Format::macrocell), HasSubstr("\n1 1 0 2 199\n2 1 0 0 0\n3 2 0 0 0\n"));
}

TEST(Macrocell, IsNeverExpandedEvenWhenMovedOffItsLattice) {
  Pattern pattern = parse(wallpaper(200));
  EXPECT_EQ(pattern.cells.population(), 5 * power_of_two(2 * 197));
  pattern.cells = pattern.cells.moved({power_of_two(150) / 3, -12345});
  const std::string text = pattern_text(pattern, Format::macrocell);
  EXPECT_LT(std::ranges::count(text, '\n'), 4000);
  const Pattern back = parse(text);
  EXPECT_EQ(back.cells.population(), pattern.cells.population());
  EXPECT_EQ(back.cells.bounding_box(), pattern.cells.bounding_box());
}

TEST(Macrocell, IsWhereOtherFormatsPointForAHugePattern) {
  const Pattern crowded = parse(wallpaper(30));
  const Pattern wide = parse("#Life 1.06\n-1152921504606846976 0\n1152921504606846976 0\n");
  for (const Format format : {Format::rle, Format::plaintext, Format::life_106}) {
    EXPECT_THAT(input_error_of([&] { pattern_text(crowded, format); }), HasSubstr(".mc"));
    EXPECT_THAT(input_error_of([&] { pattern_text(wide, format); }), HasSubstr(".mc"));
  }
}

TEST(Macrocell, ASmallPatternInAHugeTreeStillFitsRle) {
  Pattern pattern{to_cells(glider()).moved({power_of_two(100) - 1, -power_of_two(90)})};
  const std::string rle = pattern_text(pattern);
  EXPECT_EQ(pattern_text(parse(pattern_text(pattern, Format::macrocell))), rle);
}

TEST(Macrocell, HoldsNoCells) {
  EXPECT_TRUE(parse(pattern_text({}, Format::macrocell)).cells.empty());
  EXPECT_TRUE(parse("[M2]\n$$\n4 1 0 0 0\n5 2 0 0 0\n6 3 0 0 0\n7 4 4 0 0\n").cells.empty());
}

TEST(Macrocell, HasALimitToItsDepth) {
  const Pattern deepest = parse(wallpaper(max_macrocell_level));
  EXPECT_EQ(parse(pattern_text(deepest, Format::macrocell)).cells.population(), deepest.cells.population());
  EXPECT_THAT(refusal_of(wallpaper(max_macrocell_level + 1)), HasSubstr("level 4097"));
  const Pattern beyond{deepest.cells.moved({100, 0})};
  EXPECT_THAT(input_error_of([&] { pattern_text(beyond, Format::macrocell); }), HasSubstr("2^4096"));
}

TEST(Macrocell, RefusesABrokenTree) {
  EXPECT_THAT(refusal_of("[M2]\n*$\n4 2 0 0 0\n"), HasSubstr("line 3: node 2 is used before"));
  EXPECT_THAT(refusal_of("[M2]\n*$\n5 1 0 0 0\n"), HasSubstr("line 3: node 1 has level 3"));
  EXPECT_THAT(refusal_of("[M2]\n*$\n4 1 0 0\n"), HasSubstr("line 3: expected a level and four children"));
  EXPECT_THAT(refusal_of("[M2]\n*$\n4 1 0 0 0\n.*$\n"), HasSubstr("cut short"));
  EXPECT_THAT(refusal_of("[M2]\n*********$\n"), HasSubstr("larger than 8 by 8"));
  EXPECT_THAT(refusal_of("[M2]\n$$$$$$$$*\n"), HasSubstr("larger than 8 by 8"));
  EXPECT_THAT(refusal_of("[M2]\n1 0 0 0 2\n"), HasSubstr("state 2"));
  EXPECT_THAT(refusal_of("[M2]\n*$\n#R B36/S23\n"), HasSubstr("before the cells"));
  EXPECT_THAT(refusal_of("[M2]\nnothing here\n"), HasSubstr("line 2"));
}

}  // namespace
}  // namespace lightcone::test
