#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <random>

#include "tests/formats/fuzz/check_text.hpp"
#include "tests/formats/helpers.hpp"
#include "tests/support/scratch_folder.hpp"

namespace lightcone::test {
namespace {

// A few patches of any density, near each other, so that leaves are full, sparse and missing.
CellMap random_patches(std::mt19937& random, int states) {
  const auto between = [&](int least, int most) {
    return least + static_cast<int>(random() % (most - least + 1));
  };
  CellMap cells;
  for (int patches = between(0, 3); patches > 0; --patches) {
    const Rect area{between(-200, 200), between(-200, 200), between(1, 140), between(1, 20)};
    cells.merge(random_cells(area, std::array{0.02, 0.5, 0.98, 1.0}[between(0, 3)], random(), states));
  }
  return cells;
}

TEST(RoundTrip, RleAndMacrocellKeepEverything) {
  std::mt19937 random(1);
  for (const char* name : {"B3/S23", "B36/S23:T1000,900", "345/2/4", "/2/256", "LifeHistory"}) {
    const Rule rule = Rule::parse(name);
    for (int trial = 0; trial < 25; ++trial) {
      const CellMap cells = random_patches(random, rule.states());
      const Point shift{static_cast<std::int64_t>(random() % 64), static_cast<std::int64_t>(random() % 64)};
      const Pattern pattern{
          to_cells(cells, rule.planes()).moved(shift), rule, random() % 3, {"#N A name", "#C A remark"}};
      for (const Format format : {Format::rle, Format::macrocell}) {
        const Pattern back = parse(pattern_text(pattern, format));
        ASSERT_EQ(to_map(back.cells.moved(-shift)), cells) << name << ", trial " << trial;
        EXPECT_EQ(back.rule, rule);
        EXPECT_EQ(back.generation, pattern.generation);
        EXPECT_EQ(back.comments, pattern.comments);
      }
    }
  }
}

TEST(RoundTrip, Life106KeepsThePositionAndPlaintextTheShape) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 40; ++trial) {
    const CellMap cells = random_patches(random, 2);
    const Pattern pattern{to_cells(cells)};
    ASSERT_EQ(cells_in(pattern_text(pattern, Format::life_106)), cells) << "trial " << trial;
    const Cells shape = parse(pattern_text(pattern, Format::plaintext)).cells;
    ASSERT_EQ(to_map(shape.moved(bounds_of(cells).corner())), cells) << "trial " << trial;
  }
}

TEST(RoundTrip, KeepsScatteredCellsInAnyOrder) {
  std::mt19937 random(4);
  CellMap cells;
  std::string list = "#Life 1.06\n";
  for (int index = 0; index < 4000; ++index) {
    // Downwards on the whole, but often back into the leaves above.
    const std::int64_t x = random() % 9000;
    const std::int64_t y = index / 8 + random() % 150;
    cells[{x, y}] = 1;
    list += fmt::format("{} {}\n", x, y);
  }
  const Pattern pattern = parse(list);
  EXPECT_EQ(to_map(pattern.cells), cells);
  for (const Format format : {Format::rle, Format::macrocell})
    EXPECT_EQ(cells_in(pattern_text(pattern, format)), cells);
}

TEST(Fuzz, DamagedFilesAreReadOrRefused) {
  std::vector<std::string> samples{"#MCell 4\n#GAME Generations\n#RULE 345/2/40\n#BOARD 20x20\n#L 2A.aB$3C\n",
                                   "((0 1 0) (1 1 1))"};
  for (const auto& entry : std::filesystem::directory_iterator(cases_folder)) {
    if (entry.file_size() < 1000) samples.push_back(read_file(entry.path()));
  }
  std::sort(samples.begin(), samples.end());

  std::mt19937 random(3);
  int accepted = 0;
  constexpr int trials = 5000;
  for (int trial = 0; trial < trials; ++trial) {
    std::string text = samples[random() % samples.size()];
    for (unsigned edits = 1 + random() % 3; edits > 0; --edits) {
      const std::string& other = samples[random() % samples.size()];
      const std::size_t at = random() % (text.size() + 1);
      const std::size_t removed = random() % 4;
      const std::size_t from = random() % (other.size() + 1);
      text.replace(at, removed, other, from, random() % 6);
    }
    ASSERT_NO_THROW(accepted += check_text(text) ? 1 : 0) << text;
  }
  EXPECT_GT(accepted, trials / 10);
  EXPECT_LT(accepted, trials * 9 / 10);
}

}  // namespace
}  // namespace lightcone::test
