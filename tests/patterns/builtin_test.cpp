// Each built-in pattern does what it is famous for.

#include <gmock/gmock.h>

#include <set>

#include "core/formats/builtin_patterns.hpp"
#include "core/formats/pattern_file.hpp"
#include "core/simulation.hpp"
#include "tests/support/cell_map.hpp"
#include "tests/support/scratch_folder.hpp"

namespace lightcone::test {
namespace {

Pattern builtin(const std::string& name) { return parse_pattern(find_builtin_pattern(name)->rle, name); }

Cells after(const std::string& name, int generations) {
  Simulation simulation(builtin(name));
  simulation.advance(generations);
  return simulation.snapshot().cells;
}

struct Periodic {
  std::string name;
  int population;
  int period;
  Point shift;
};

const std::vector<Periodic> periodic{
    {"block", 4, 1},
    {"beehive", 6, 1},
    {"loaf", 7, 1},
    {"boat", 5, 1},
    {"eater", 7, 1},
    {"blinker", 3, 2},
    {"toad", 6, 2},
    {"beacon", 8, 2},
    {"pulsar", 48, 3},
    {"figure-eight", 18, 8},
    {"koks-galaxy", 48, 8},
    {"pentadecathlon", 12, 15},
    {"queen-bee-shuttle", 20, 30},
    {"glider", 5, 4, {1, 1}},
    {"lwss", 9, 4, {2, 0}},
    {"mwss", 11, 4, {2, 0}},
    {"hwss", 13, 4, {2, 0}},
    {"loafer", 20, 7, {-1, 0}},
    {"copperhead", 28, 10, {0, -1}},
};

// From generation `from` on, it gains `cells` in each period.
struct Growing {
  std::string name;
  int from;
  int period;
  int cells;
};

const std::vector<Growing> growing{{"gosper-gun", 0, 30, 5},
                                   {"simkin-gun", 120, 120, 5},
                                   {"infinite-growth", 3000, 288, 32},
                                   {"puffer-train", 6300, 420, 1320}};

struct Methuselah {
  std::string name;
  int start;
  int lifespan;
  int population;
};

const std::vector<Methuselah> methuselahs{{"r-pentomino", 5, 1103, 116},
                                          {"acorn", 7, 5206, 633},
                                          {"rabbits", 9, 17331, 1744},
                                          {"diehard", 7, 130, 0}};

TEST(Builtin, StillLifesOscillatorsAndShipsHaveTheirPeriods) {
  for (const auto& [name, population, period, shift] : periodic) {
    const Cells start = builtin(name).cells;
    EXPECT_EQ(start.population(), population) << name;
    EXPECT_EQ(to_map(after(name, period)), to_map(start.moved(shift))) << name;
    for (int earlier = 1; earlier < period; ++earlier)
      EXPECT_NE(to_map(after(name, earlier)), to_map(start)) << name;
  }
}

TEST(Builtin, GunsAndPuffersGrowSteadily) {
  for (const auto& [name, from, period, cells] : growing) {
    const BigInt first = after(name, from).population();
    for (const int periods : {1, 2, 7}) {
      EXPECT_EQ(BigInt(after(name, from + periods * period).population() - first).get_si(), periods * cells)
          << name;
    }
  }
}

TEST(Builtin, MethuselahsSettleOnTime) {
  for (const auto& [name, start, lifespan, population] : methuselahs) {
    EXPECT_EQ(builtin(name).cells.population(), start) << name;
    EXPECT_NE(after(name, lifespan - 1).population(), after(name, lifespan + 599).population()) << name;
    EXPECT_EQ(after(name, lifespan).population(), population) << name;
    EXPECT_EQ(after(name, lifespan + 600).population(), population) << name;
  }
}

TEST(Builtin, TheEaterEatsAGlider) {
  const CellMap eater = to_map(builtin("eater").cells);
  CellMap both = to_map(builtin("glider").cells.moved(Point{-8, -8}));
  both.insert(eater.begin(), eater.end());
  Simulation simulation(Pattern{to_cells(both)});
  simulation.advance(60);
  EXPECT_EQ(to_map(simulation.snapshot().cells), eater);
}

TEST(Builtin, TheReplicatorCopiesItself) {
  const Cells one = builtin("replicator").cells;
  CellMap two = to_map(one.moved(Point{-2, -2}));
  two.merge(to_map(one.moved(Point{2, 2})));
  EXPECT_EQ(to_map(after("replicator", 12)), two);
}

TEST(Builtin, EveryTwoStatePatternHasATestHere) {
  std::set<std::string> tested{"replicator"};
  for (const auto& each : periodic) tested.insert(each.name);
  for (const auto& each : growing) tested.insert(each.name);
  for (const auto& each : methuselahs) tested.insert(each.name);
  for (const BuiltinPattern& pattern : builtin_patterns()) {
    const std::string name(pattern.name);
    EXPECT_TRUE(builtin(name).rule.states() > 2 || tested.contains(name)) << name;
  }
}

TEST(Builtin, EachIsItsFileAndIsDescribed) {
  for (const BuiltinPattern& pattern : builtin_patterns()) {
    const std::string name(pattern.name);
    EXPECT_EQ(pattern.rle, read_file(LIGHTCONE_SOURCE_DIR "/patterns/" + name + ".rle"));
    EXPECT_THAT((std::vector{pattern.title(), pattern.discoverer(), pattern.description()}),
                testing::Each(testing::Ne("")))
        << name;
    EXPECT_EQ(find_builtin_pattern(pattern.title()), &pattern) << name;
  }
}

}  // namespace
}  // namespace lightcone::test
