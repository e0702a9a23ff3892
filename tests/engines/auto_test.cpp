#include <cmath>

#include "core/engines/auto/contest.hpp"
#include "core/engines/auto/cycle_finder.hpp"
#include "core/formats/pattern_file.hpp"
#include "core/pattern/soup.hpp"
#include "tests/engines/engine_cases.hpp"

namespace lightcone::test {
namespace {

// A made-up engine: the seconds that a generation takes, by the run's generation and by how many
// the engine itself has done.
using CostModel = std::function<double(double generation, double experience)>;

struct Race {
  double seconds = 0;
  std::vector<std::size_t> incumbents{0};
};

// Runs a Contest on a made-up clock. Contender 0 is steady, and 1 learns.
Race race(const CostModel& steady, const CostModel& learner, double generations) {
  constexpr double move_seconds = 0.001;
  Contest contest({{.learns = false}, {.learns = true}}, 0);
  Race result;
  double experience = 0;
  for (double done = 0; done < generations;) {
    if (const auto challenger =
            contest.due(generations - done, HUGE_VAL, [](std::size_t) { return move_seconds; })) {
      contest.begin_trial(*challenger, move_seconds);
      result.seconds += move_seconds;
      if (*challenger == 1) experience = 0;
    }
    const double cost = (contest.running() == 0 ? steady : learner)(done, experience);
    const double wanted = std::min(contest.seconds_to_next_sample() / cost + 1, experience + 1);
    const double steps =
        std::min(std::ceil(contest.running() == 0 ? contest.seconds_to_next_sample() / cost + 1 : wanted),
                 generations - done);
    done += steps;
    experience += contest.running() == 1 ? steps : 0;
    result.seconds += steps * cost;
    if (contest.record(steps * cost, steps) == Contest::Verdict::won)
      result.incumbents.push_back(contest.incumbent());
  }
  return result;
}

CostModel constant(double seconds) {
  return [seconds](double, double) { return seconds; };
}

TEST(Contest, LosesLittleToAChallengerThatNeverWins) {
  for (const double generations : {1e4, 1e6, 1e8}) {
    const Race result = race(constant(1e-5), constant(1e-4), generations);
    EXPECT_EQ(result.incumbents, std::vector<std::size_t>{0});
    EXPECT_LT(result.seconds, 1.3 * 1e-5 * generations) << generations;
  }
}

TEST(Contest, WaitsForALearnerThatStartsSlowly) {
  const Race result = race(
      constant(1e-5), [](double, double experience) { return 1e-2 / (10 + experience); }, 1e9);
  EXPECT_EQ(result.incumbents.back(), 1U);
  EXPECT_LT(result.seconds, 1.3 * 1e-2 * std::log2(1e8));
}

TEST(Contest, SwitchesBackWhenThePatternChangesCharacter) {
  const Race result = race(
      constant(1e-5), [](double generation, double) { return generation < 1e6 ? 1e-6 : 1e-4; }, 3e6);
  EXPECT_EQ(result.incumbents, (std::vector<std::size_t>{0, 1, 0}));
  EXPECT_LT(result.seconds, 1.3 * (1 + 20));
}

TEST(Contest, SoonTriesAnotherWhereALearnerStopsGaining) {
  const auto first_trial = [](double gain) {
    Contest contest({{.learns = true}, {.learns = false}}, 0);
    double elapsed = 0;
    for (double cost = 1e-5; !contest.due(1e12, HUGE_VAL, [](std::size_t) { return 0.001; }); cost /= gain) {
      const double seconds = elapsed + 0.001;
      contest.record(seconds, seconds / cost);
      elapsed += seconds;
    }
    return elapsed;
  };
  EXPECT_LT(first_trial(1), 0.02);
  EXPECT_GT(first_trial(2), 0.06);
}

TEST(Contest, StartsAGpuOnlyWhereThatRepays) {
  const auto is_due = [](double cpu_cost, double generations_ahead) {
    Contest contest({{}, {.start_seconds = 0.4, .expected_cost = 1e-5}}, 0);
    for (int sample = 0; sample < 4; ++sample) contest.record(0.01, 0.01 / cpu_cost);
    return contest.due(generations_ahead, HUGE_VAL, [](std::size_t) { return 0.1; }).has_value();
  };
  EXPECT_TRUE(is_due(1e-3, 1000));
  EXPECT_FALSE(is_due(1e-3, 500));
  EXPECT_FALSE(is_due(1e-5, 1e9));
}

TEST(Auto, SwitchesEnginesWithoutChangingTheCells) {
  for (const char* rule : {"B3/S23", "B3/S23:T700,700"}) {
    const Pattern soup = make_soup({700, 700}, Rule::parse(rule));
    const auto automatic = make_engine("auto", setup_for(soup.rule, 2), soup.cells);
    const auto tiles = make_engine("tiles", setup_for(soup.rule), soup.cells);
    // Trials come with time, so this goes on until each engine has handed over to the other.
    int switches = 0;
    for (std::string_view name = automatic->name(); switches < 2;) {
      advance(*automatic, 24);
      advance(*tiles, 24);
      if (name == automatic->name()) continue;
      name = automatic->name();
      ++switches;
      expect_holds(*automatic, to_map(tiles->snapshot()));
    }
  }
}

TEST(Auto, MovesToAnEngineThatFitsWhenMemoryRunsOut) {
  // Solid growth, which is as regular as can be.
  const Rule rule = Rule::parse("B12345678/S012345678");
  EngineSetup setup = setup_for(rule);
  setup.memory = 1 << 20;
  const auto engine = make_engine("auto", setup, to_cells(drawn({"O"})));
  advance(*engine, 100'000);
  EXPECT_EQ(engine->population(), BigInt(200'001) * 200'001);
}

TEST(Auto, SkipsTheCyclesOfATorus) {
  // The glider is back after 4 x 101 x 67 generations.
  const Pattern glider = open_pattern("glider", {.rule = "B3/S23:T101,67"});
  const BigInt generations = power_of_two(200) + 7;
  const auto engine = make_engine("auto", setup_for(glider.rule), glider.cells);
  advance(*engine, generations);
  const auto grid = make_engine("grid", setup_for(glider.rule), glider.cells);
  advance(*grid, generations % (4 * 101 * 67));
  expect_holds(*engine, to_map(grid->snapshot()));
}

TEST(CycleFinder, ReportsOnlyTrueMultiplesOfThePeriod) {
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    const Pattern soup = make_soup({97, 61, 0.4, seed}, Rule::parse("B3/S23:T97,61"));
    const auto engine = make_engine(seed % 2 == 0 ? "grid" : "tiles", setup_for(soup.rule), soup.cells);
    CycleFinder finder;
    std::optional<std::int64_t> period;
    while (!period) {
      const std::int64_t generations = finder.next_look();
      advance(*engine, generations);
      period = finder.advanced(generations, power_of_two(60), *engine);
    }
    const CellMap before = to_map(engine->snapshot());
    advance(*engine, *period);
    expect_holds(*engine, before);
  }
}

}  // namespace
}  // namespace lightcone::test
