#include "core/simulation.hpp"

#include <gmock/gmock.h>

#include "core/formats/pattern_file.hpp"
#include "core/pattern/soup.hpp"
#include "lightcone/error.hpp"
#include "tests/engines/engine_cases.hpp"

namespace lightcone::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class OnThePlane : public testing::TestWithParam<const char*> {
 protected:
  static Simulation start(Pattern pattern, std::uint64_t memory = 0) {
    return Simulation(std::move(pattern), {.engine = GetParam(), .memory = memory});
  }
};

TEST_P(OnThePlane, MethuselahsReachTheirPublishedPopulations) {
  for (const auto& [name, generation, population] :
       {std::tuple("r-pentomino", 1103, 116), {"acorn", 5206, 633}, {"rabbits", 17331, 1744}}) {
    Simulation simulation = start(open_pattern(name));
    EXPECT_EQ(simulation.advance(generation), StopReason::generations);
    EXPECT_EQ(simulation.generation(), generation);
    EXPECT_EQ(simulation.population(), population) << name;
  }
}

TEST_P(OnThePlane, StopsAtTheFirstGenerationWithoutCells) {
  Simulation simulation = start(open_pattern("diehard"));
  EXPECT_EQ(simulation.advance(129, {.until_extinct = true}), StopReason::generations);
  EXPECT_EQ(simulation.advance(1, {.until_extinct = true}), StopReason::extinct);

  simulation = start(open_pattern("diehard"));
  EXPECT_EQ(simulation.advance(power_of_two(80), {.until_extinct = true}), StopReason::extinct);
  EXPECT_EQ(simulation.generation(), 130);
  EXPECT_EQ(simulation.bounding_box(), std::nullopt);
}

TEST_P(OnThePlane, FindsExtinctionAcrossCalls) {
  for (const int every : {1, 7, 43, 65, 129, 130}) {
    Simulation simulation = start(open_pattern("diehard"));
    while (simulation.advance(every, {.until_extinct = true}) == StopReason::generations) {
      ASSERT_LT(simulation.generation(), 130);
    }
    EXPECT_EQ(simulation.generation(), 130) << every;
  }
}

// Engines remember the figures of parts that have not changed.
TEST_P(OnThePlane, FiguresFollowTheCellsAtAnyPace) {
  Simulation simulation = start(make_soup({150, 150}, {}));
  for (const int every : {1, 8, 7, 1, 2, 16, 1, 3, 1}) {
    for (int report = 0; report < 120; ++report) {
      simulation.advance(every);
      const Cells cells = simulation.snapshot().cells;
      ASSERT_EQ(simulation.population(), cells.population()) << simulation.generation();
      ASSERT_EQ(simulation.bounding_box(), cells.bounding_box()) << simulation.generation();
    }
  }
}

TEST_P(OnThePlane, SnapshotsUnderATightLimitChangeNothing) {
  const Pattern soup = make_soup({600, 600}, {});
  Simulation tight = start(soup, 1 << 20);
  Simulation roomy(soup, {.engine = "tiles"});
  for (int report = 0; report < 30; ++report) {
    tight.advance(9);
    roomy.advance(9);
    ASSERT_EQ(tight.snapshot().cells.population(), roomy.population());
  }
  EXPECT_TRUE(to_map(tight.finish().cells) == to_map(roomy.finish().cells));
}

TEST_P(OnThePlane, ExtinctionKeepsAHistoryRulesMarks) {
  const Pattern diehard = open_pattern("diehard", {.rule = "LifeHistory"});
  Simulation simulation = start(diehard);
  EXPECT_EQ(simulation.advance(1000, {.until_extinct = true}), StopReason::extinct);
  EXPECT_EQ(simulation.generation(), 130);
  EXPECT_EQ(to_map(simulation.snapshot().cells), naive_advance(to_map(diehard.cells), diehard.rule, 130));
}

TEST_P(OnThePlane, DistantGlidersCostNothingBetweenThem) {
  constexpr std::int64_t far = 1'000'000'000'000;
  const auto gliders = [&](std::int64_t travelled) {
    CellMap cells = drawn({".O.", "..O", "OOO"}, {travelled, travelled});
    cells.merge(drawn({".O.", "..O", "OOO"}, {travelled + far, travelled - far}));
    return cells;
  };
  Simulation simulation = start({to_cells(gliders(0))}, 8 << 20);
  simulation.advance(400'000);
  EXPECT_EQ(to_map(simulation.snapshot().cells), gliders(100'000));
}

TEST_P(OnThePlane, KeepsPositionsAndGenerationsBeyond64Bits) {
  Pattern pattern = open_pattern("glider");
  pattern.cells = pattern.cells.moved({power_of_two(90), -power_of_two(70)});
  pattern.generation = power_of_two(100);
  Simulation simulation = start(pattern);
  simulation.advance(400);
  EXPECT_EQ(simulation.generation(), power_of_two(100) + 400);
  EXPECT_EQ(simulation.bounding_box(), (Box{power_of_two(90) + 100, 100 - power_of_two(70), 3, 3}));
}

TEST_P(OnThePlane, SettledPatternsFinishAnyCount) {
  Simulation simulation = start({to_cells(drawn({"OOO"}))});
  simulation.advance(power_of_two(5000) + 1);
  EXPECT_EQ(to_map(simulation.snapshot().cells), drawn({"O", "O", "O"}, {1, -1}));
}

TEST_P(OnThePlane, AnInterruptedRunHoldsAWholeGenerationAndGoesOn) {
  const Pattern soup = make_soup({300, 300}, {});
  Simulation simulation = start(soup);
  std::atomic<bool> interrupt = false;
  const AdvanceOptions options{.stop = {&interrupt}, .on_progress = [&] { interrupt = true; }};
  EXPECT_EQ(simulation.advance(1'000'000, options), StopReason::interrupted);
  EXPECT_EQ(simulation.advance(1, {.stop = {.deadline = Clock::now()}}), StopReason::time_limit);
  ASSERT_GT(simulation.generation(), 0);
  ASSERT_LT(simulation.generation(), 1000);
  simulation.advance(1000 - simulation.generation());

  Simulation undisturbed(soup, {.engine = "tiles"});
  undisturbed.advance(1000);
  EXPECT_TRUE(to_map(simulation.snapshot().cells) == to_map(undisturbed.snapshot().cells));
}

TEST_P(OnThePlane, OutgrowingTheMemoryLeavesAWholeGeneration) {
  const Pattern seed = make_soup({20, 20}, Rule::parse("B34/S34"));
  Simulation simulation = start(seed, 1 << 19);
  EXPECT_THAT([&] { simulation.advance(1'000'000); }, ThrowsMessage<LimitError>(HasSubstr("512 KiB")));
  ASSERT_GT(simulation.generation(), 100);

  Simulation roomy(seed, {.engine = "tiles"});
  roomy.advance(simulation.generation());
  EXPECT_EQ(simulation.population(), roomy.population());
  EXPECT_EQ(simulation.bounding_box(), roomy.bounding_box());
}

INSTANTIATE_TEST_SUITE_P(Engines, OnThePlane, testing::Values("auto", "tiles", "hashlife"));

Pattern glider_on(const char* rule) { return open_pattern("glider", {.rule = rule}); }

TEST(Simulation, NamesAnEngineThatHasTheGrid) {
  EXPECT_THAT([] { Simulation(glider_on("B3/S23"), {.engine = "grid"}); },
              ThrowsMessage<UsageError>(HasSubstr("tiles")));
  EXPECT_THAT([] { Simulation(glider_on("B3/S23:T9,9"), {.engine = "hashlife"}); },
              ThrowsMessage<UsageError>(HasSubstr("tiles")));
  EXPECT_THROW(Simulation(glider_on("B3/S23"), {.engine = "warp"}), UsageError);
}

TEST(Simulation, RefusesCellsOutsideTheGrid) {
  const Pattern pattern{to_cells(drawn({"O"}, {5, 0})), Rule::parse("B3/S23:P10,10")};
  EXPECT_THAT([&] { Simulation{pattern}; }, ThrowsMessage<InputError>(HasSubstr("outside the grid")));
}

TEST(Simulation, AHugeTorusIsRefusedByTheGridEngineAndRunByAuto) {
  const Pattern pattern = glider_on("B3/S23:T1000000000000,1000000000000");
  EXPECT_THAT([&] { Simulation(pattern, {.engine = "grid"}); },
              ThrowsMessage<InputError>(HasSubstr("memory")));
  Simulation simulation(pattern);
  simulation.advance(4000);
  EXPECT_EQ(simulation.bounding_box(), (Box{999, 999, 3, 3}));
}

}  // namespace
}  // namespace lightcone::test
