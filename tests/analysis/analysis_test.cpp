#include "core/analysis/analysis.hpp"

#include <gmock/gmock.h>

#include <map>
#include <set>

#include "core/analysis/settling.hpp"
#include "core/formats/pattern_file.hpp"
#include "core/pattern/soup.hpp"
#include "tests/support/naive.hpp"

namespace lightcone::test {
namespace {

using Counts = std::map<std::string, std::uint64_t>;

Analysis analysis_of(const Pattern& pattern, std::int64_t cap = 1'000'000) {
  return *analyse(pattern, {.cap = cap});
}
Analysis analysis_of(const char* name) { return analysis_of(open_pattern(name)); }
Pattern in_life(const CellMap& cells) { return {to_cells(cells)}; }

Counts names_in(const Analysis& analysis) {
  Counts counts;
  for (const ObjectCount& object : analysis.objects.value()) counts[object.name] += object.count;
  return counts;
}

CellMap both(CellMap a, CellMap b) {
  a.merge(b);
  return a;
}

CellMap glider_at(Point corner) { return drawn({".O.", "..O", "OOO"}, corner); }

TEST(Analysis, FindsThePublishedLifespans) {
  for (const auto& [name, lifespan, population] : {std::tuple("diehard", 130, 0),
                                                   {"r-pentomino", 1103, 116},
                                                   {"acorn", 5206, 633},
                                                   {"rabbits", 17331, 1744}}) {
    const Analysis analysis = analysis_of(name);
    EXPECT_EQ(analysis.kind, "methuselah") << name;
    EXPECT_EQ(analysis.lifespan, lifespan) << name;
    EXPECT_EQ(analysis.population, population) << name;
  }
}

TEST(Analysis, FindsThePublishedObjects) {
  EXPECT_EQ(names_in(analysis_of("r-pentomino")), (Counts{{"block", 8},
                                                          {"glider", 6},
                                                          {"beehive", 4},
                                                          {"blinker", 4},
                                                          {"boat", 1},
                                                          {"loaf", 1},
                                                          {"ship", 1}}));
  EXPECT_EQ(names_in(analysis_of("acorn")), (Counts{{"blinker", 41},
                                                    {"block", 34},
                                                    {"beehive", 30},
                                                    {"glider", 13},
                                                    {"boat", 8},
                                                    {"loaf", 5},
                                                    {"ship", 3},
                                                    {"barge", 2},
                                                    {"pond", 2},
                                                    {"mango", 1}}));
}

TEST(Analysis, NamesPeriodicPatterns) {
  for (const auto& [name, kind, period, apgcode, speed] :
       {std::tuple("block", "still life", 1, "xs4_33", ""),
        {"pentadecathlon", "oscillator", 15, "xp15_4r4z4r4", ""},
        {"queen-bee-shuttle", "oscillator", 30, "xp30_w33z8kqrqk8zzzx33", ""},
        {"glider", "spaceship", 4, "xq4_153", "c/4 diagonal"},
        {"hwss", "spaceship", 4, "xq4_27deee6", "c/2 orthogonal"}}) {
    const Analysis analysis = analysis_of(apgcode);
    EXPECT_EQ(analysis.kind, kind) << name;
    EXPECT_EQ(analysis.period, period) << name;
    EXPECT_EQ(analysis.apgcode, apgcode) << name;
    EXPECT_EQ(analysis.speed, speed) << name;
    EXPECT_EQ(analysis.objects->size(), 1U) << name;
  }
  EXPECT_EQ(analysis_of(in_life(glider_at({}))).shift, (Point{1, 1}));
  EXPECT_EQ(describe_speed({-4, 2}, 12), "(2,1)c/6 oblique");
  EXPECT_EQ(describe_speed({0, 2}, 5), "2c/5 orthogonal");
  EXPECT_EQ(describe_speed({1, 0}, 1), "c orthogonal");
}

TEST(Analysis, SplitsOnlyWhatEvolvesTheSameApart) {
  EXPECT_EQ(names_in(analysis_of(in_life(drawn({"OO.OO", "OO.OO"})))), (Counts{{"block", 2}}));
  EXPECT_EQ(names_in(analysis_of(in_life(drawn({"OOO", ".O."})))), (Counts{{"blinker", 4}}));
  for (const auto& [code, name] : {std::pair("xs12_g8o653z11", "ship-tie"),
                                   {"beacon", "beacon"},
                                   {"pulsar", "pulsar"},
                                   {"xs12_raar", "table on table"},
                                   {"xs6_39c", "aircraft carrier"}}) {
    EXPECT_EQ(names_in(analysis_of(code)), (Counts{{name, 1}}));
  }
}

TEST(Analysis, WaitsForGlidersThatWillStillMeetSomething) {
  // The glider reaches the block after nearly 40,000 generations, and both vanish or change.
  const CellMap cells = both(glider_at({}), drawn({"OO", "OO"}, {10'000, 10'001}));
  const Analysis analysis = analysis_of(in_life(cells));
  const Analysis from_close =
      analysis_of(in_life(both(glider_at({9'990, 9'990}), drawn({"OO", "OO"}, {10'000, 10'001}))));
  ASSERT_GT(from_close.lifespan, 0);
  EXPECT_EQ(analysis.lifespan, 4 * 9'990 + *from_close.lifespan);
  EXPECT_EQ(analysis_of(in_life(cells), 39'000).kind, "unknown");

  const Analysis missing = analysis_of(in_life(both(glider_at({}), drawn({"OO", "OO"}, {10'000, 10'020}))));
  EXPECT_EQ(missing.kind, "constellation");
  EXPECT_EQ(missing.lifespan, 0);
}

TEST(Analysis, TellsGunsFromOtherGrowth) {
  for (const auto& [name, kind, period] : {std::tuple("gosper-gun", "gun", 30),
                                           {"simkin-gun", "gun", 120},
                                           {"infinite-growth", "linear growth", 144}}) {
    const Analysis analysis = analysis_of(name);
    EXPECT_EQ(analysis.kind, kind) << name;
    EXPECT_EQ(analysis.period, period) << name;
    EXPECT_EQ(analysis.lifespan, std::nullopt) << name;
  }
  EXPECT_EQ(analysis_of(make_soup({20, 20}, Rule::parse("B34/S34"))).kind, "growth");
}

CellMap placed(const char* name, Point corner) {
  return to_map(open_pattern(name).cells.moved({corner.x, corner.y}));
}

TEST(Analysis, GivesAGunsOwnPeriod) {
  // The figure eight makes the population's period 120.
  const Analysis analysis =
      analysis_of(in_life(both(placed("gosper-gun", {}), placed("figure-eight", {-40, 0}))));
  EXPECT_EQ(analysis.kind, "gun");
  EXPECT_EQ(analysis.period, 30);
  EXPECT_EQ(analysis_of("puffer-train").kind, "linear growth");
}

TEST(Analysis, FollowsAStreamToADistantEater) {
  const auto with_eater_at = [](std::int64_t distance) {
    const CellMap eater = drawn({"OO..", "O.O.", "..O.", "..OO"}, {distance, distance - 14});
    return analysis_of(in_life(both(placed("gosper-gun", {}), eater)));
  };
  const Analysis near = with_eater_at(60);
  const Analysis far = with_eater_at(6060);
  EXPECT_EQ(far.period, 30);
  EXPECT_EQ(far.lifespan, near.lifespan.value() + 4 * 6000);
}

// It grows until just before the cap, and the tumbler's period of 14 keeps its population restless.
TEST(Analysis, FindsALargePatternsLateSettling) {
  constexpr std::int64_t distance = 156'060;
  const CellMap eater = drawn({"OO..", "O.O.", "..O.", "..OO"}, {distance, distance - 14});
  const CellMap tumbler = drawn({".O.....O.", "O.O...O.O", "O..O.O..O", "..O...O..", "..OO.OO.."}, {-40, 0});
  const Analysis analysis =
      analysis_of(in_life(both(both(placed("gosper-gun", {}), eater), tumbler)), 630'000);
  EXPECT_EQ(analysis.kind, "methuselah");
  EXPECT_EQ(analysis.period, 210);
}

TEST(Analysis, SettlesAFleetInOneLane) {
  CellMap cells = placed("block", {-30, 30});
  for (std::int64_t place = 0; place < 300; ++place)
    cells = both(std::move(cells), glider_at({9 * place, 9 * place}));
  const Analysis analysis = analysis_of(in_life(cells));
  EXPECT_EQ(analysis.kind, "constellation");
  EXPECT_EQ(names_in(analysis), (Counts{{"block", 1}, {"glider", 300}}));
}

// The glider goes back and forth between two pentadecathlons.
TEST(Analysis, FindsALongPeriodAmongShortOnes) {
  constexpr std::int64_t laps = 60;
  const auto mirror_at = [](Point corner) {
    return naive_advance(placed("pentadecathlon", corner), Rule(), 8);
  };
  CellMap cells =
      both(glider_at({}), both(mirror_at({11, 3}), mirror_at({-29 - 15 * laps, -16 - 15 * laps})));
  cells = both(both(cells, placed("pulsar", {500, 0})), placed("figure-eight", {0, 500}));
  const Analysis analysis = analysis_of(in_life(cells));
  EXPECT_EQ(analysis.kind, "oscillator");
  std::set<std::int64_t> periods;
  for (const ObjectCount& object : analysis.objects.value()) periods.insert(object.period);
  EXPECT_THAT(periods, testing::ElementsAre(3, 8, 180 + 120 * laps));
}

// In some phases of the Coe ship a spark lies apart from the rest, and only dies.
TEST(Analysis, KeepsAShipWithItsSparks) {
  CellMap ship =
      to_map(parse_pattern("4b6o$2b2o5bo$2obo5bo$4bo3bo$6bo$6b2o$5b4o$5b2ob2o$7b2o!", "a ship").cells);
  ship = naive_advance(ship, Rule(), 16);
  for (int phase = 0; phase < 16; ++phase, ship = naive_advance(ship, Rule(), 1)) {
    const Analysis analysis = analysis_of(in_life(ship), 100);
    EXPECT_EQ(analysis.kind, "spaceship") << phase;
    EXPECT_EQ(analysis.period, 16) << phase;
  }
}

TEST(Analysis, GivesTheRangeOfRules) {
  // A block's cells have three neighbours in a corner, and the cells round it one, or two side by side.
  const RuleRange block = *analysis_of("block").rules;
  EXPECT_EQ(block.required, "B/S3a");
  EXPECT_EQ(block.forbidden, "B01c2a/S");
  for (const char* name : {"glider", "pulsar", "lwss"}) {
    const Analysis in_life = analysis_of(name);
    for (const std::string& rule : {in_life.rules->required, in_life.rules->greatest}) {
      const CellMap start = to_map(open_pattern(name).cells);
      for (int generations = 1; generations <= *in_life.period; ++generations) {
        EXPECT_EQ(naive_advance(start, Rule::parse(rule), generations),
                  naive_advance(start, Rule(), generations))
            << rule;
      }
    }
  }
}

TEST(Analysis, WorksInOtherFamiliesAndOnGrids) {
  const Analysis brain = analysis_of(parse_pattern("x = 2, y = 2, rule = /2/3\n2A$2B!", "a ship"));
  EXPECT_EQ(brain.speed, "c orthogonal");
  EXPECT_EQ(brain.apgcode, "");
  EXPECT_EQ(analysis_of(open_pattern("r-pentomino", {.rule = "LifeHistory"})).lifespan, 1103);

  const Analysis torus = analysis_of(open_pattern("glider", {.rule = "B3/S23:T10,7"}));
  EXPECT_EQ(torus.kind, "oscillator");
  EXPECT_EQ(torus.period, 4 * 70);
}

TEST(Settling, IsExactAtTheCapAndTheSameOnEveryEngine) {
  for (const char* engine : {"auto", "tiles", "hashlife"}) {
    const Pattern pattern = open_pattern("r-pentomino");
    EXPECT_EQ(find_settling(pattern, 1102, {.engine = engine}), std::nullopt);
    const std::optional<Settling> settling = find_settling(pattern, 1103, {.engine = engine});
    ASSERT_TRUE(settling);
    EXPECT_EQ(settling->lifespan, 1103);
    EXPECT_EQ(settling->period, 4);
  }
}

TEST(Settling, HandsBackTheFurthestGenerationWithinTheCap) {
  const Pattern start = open_pattern("rabbits");
  std::optional<Pattern> reached;
  std::atomic<bool> interrupt = false;
  SettlingSearch search{.stop = {&interrupt},
                        .on_unsettled = [&](Pattern pattern) { reached = std::move(pattern); }};
  EXPECT_EQ(find_settling(start, 101, {}, search), std::nullopt);
  EXPECT_EQ(reached.value().generation, 101);
  EXPECT_EQ(to_map(reached.value().cells), naive_advance(to_map(start.cells), Rule(), 101));

  search.on_progress = [&](std::int64_t searched) { interrupt = searched >= 120; };
  EXPECT_EQ(find_settling(start, 100'000, {}, search), std::nullopt);
  EXPECT_EQ(reached.value().generation, 120);
  EXPECT_EQ(to_map(reached.value().cells), naive_advance(to_map(start.cells), Rule(), 120));
}

// With no ship to escape, the lifespan is the first generation of the whole pattern's cycle.
TEST(Settling, MatchesTheNaiveCycleWhereNothingEscapes) {
  int compared = 0;
  for (const char* name :
       {"B3/S23", "B36/S125", "B3678/S34678", "B2/S34H", "B0123478/S01234678", "B013/S012V"}) {
    for (unsigned seed = 0; seed < 12; ++seed) {
      const Rule rule = Rule::parse(name);
      const CellMap start = random_cells({0, 0, 7, 7}, 0.5, seed);
      const std::optional<Settling> settling = find_settling({to_cells(start), rule}, 60);
      if (!settling || settling->period > 60) continue;
      const auto at = [&](std::int64_t generation) {
        return naive_advance(start, rule, static_cast<int>(generation));
      };
      const std::int64_t period = settling->period.get_si();
      if (at(settling->lifespan + 200) != at(settling->lifespan + 200 + period)) continue;
      ++compared;
      EXPECT_EQ(at(settling->lifespan), at(settling->lifespan + period)) << name << " " << seed;
      if (settling->lifespan == 0) continue;
      EXPECT_NE(at(settling->lifespan - 1), at(settling->lifespan - 1 + period)) << name << " " << seed;
    }
  }
  EXPECT_GT(compared, 30);
}

}  // namespace
}  // namespace lightcone::test
