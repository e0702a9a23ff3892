#include "core/analysis/cycle.hpp"

#include <gtest/gtest.h>

#include <random>

#include "core/engines/state_hash.hpp"
#include "core/formats/pattern_file.hpp"
#include "lightcone/error.hpp"
#include "tests/engines/engine_cases.hpp"

namespace lightcone::test {
namespace {

using Outcome = CycleSearch::Outcome;

// A universe that is nothing but a lead-in and a cycle.
class Lasso final : public Replayable {
 public:
  Lasso(std::int64_t first, std::int64_t period, std::uint64_t hash_mask = ~std::uint64_t{0})
      : first_(first), period_(period), hash_mask_(hash_mask) {}

  std::int64_t generation() const override { return now_; }
  bool advance(std::int64_t generations, const StopCondition& /*stop*/) override {
    if (calls_left-- == 0) return false;
    now_ += generations;
    steps += generations;
    return true;
  }
  std::uint64_t hash() override { return PointHash{}({place(now_), 0}) & hash_mask_; }
  State save() override { return std::make_shared<std::int64_t>(now_); }
  void restore(const State& state) override { now_ = time_of(state); }
  bool holds(const State& state) override { return place(time_of(state)) == place(now_); }

  std::int64_t calls_left = -1;  // before one is stopped
  std::int64_t steps = 0;

 private:
  static std::int64_t time_of(const State& state) { return *static_cast<const std::int64_t*>(state.get()); }
  std::int64_t place(std::int64_t time) const {
    return time < first_ ? time : first_ + (time - first_) % period_;
  }

  std::int64_t first_;
  std::int64_t period_;
  std::uint64_t hash_mask_;
  std::int64_t now_ = 0;
};

TEST(CycleSearch, FindsACycleJustWhenItClosesByTheCapHoweverOftenItIsStopped) {
  std::mt19937 random(1);
  const auto any_size = [&](int bits) {
    return static_cast<std::int64_t>(random() % (2U << random() % bits));
  };
  for (int trial = 0; trial < 3000; ++trial) {
    const bool poor_hash = trial % 4 == 0;
    const std::int64_t first = any_size(poor_hash ? 9 : 16);
    const std::int64_t period = 1 + any_size(poor_hash ? 9 : 15);
    const std::int64_t cap =
        std::max<std::int64_t>(0, first + period + (trial % 2 != 0 ? any_size(17) : -any_size(9)));
    Lasso lasso(first, period, poor_hash ? 7 : ~std::uint64_t{0});
    const Replayable::State start = lasso.save();
    std::vector<Sighting> log;
    Outcome outcome = Outcome::stopped;
    std::int64_t found_period = 0;
    for (int stops = trial % 3 * 3; outcome == Outcome::stopped; --stops) {
      lasso.calls_left = stops > 0 ? any_size(9) : -1;
      CycleSearch search(lasso, start, {.most_saved = 1 + random() % 5}, log);
      outcome = search.find_cycle(cap, {});
      ASSERT_LE(lasso.generation(), cap);
      log = search.log();
      found_period = search.period();
    }
    SCOPED_TRACE(testing::Message() << first << " + " << period << " by " << cap);
    ASSERT_EQ(outcome, first + period <= cap ? Outcome::found : Outcome::capped);
    ASSERT_EQ(lasso.generation(), outcome == Outcome::found ? first : cap);
    ASSERT_TRUE(outcome != Outcome::found || found_period == period);
  }
}

TEST(CycleSearch, TakesStepsInProportionToTheCycle) {
  for (const auto& [first, period, most] : {std::tuple(1'000'000, 2, 1.02), {1'000'000, 1'000'003, 4.0}}) {
    Lasso lasso(first, period);
    CycleSearch search(lasso, lasso.save());
    ASSERT_EQ(search.find_cycle(std::int64_t{1} << 60, {}), Outcome::found);
    EXPECT_LT(lasso.steps, most * (first + period));
    EXPECT_LT(search.log().size(), 5000);
  }
}

TEST(CycleSearch, MovesOnBetweenPauses) {
  Lasso lasso(20'000, 77);
  CycleSearch search(lasso, lasso.save());
  int pauses = 0;
  while (search.find_cycle(20'077, {.pause = Clock::time_point::min()}) == Outcome::stopped)
    ASSERT_LT(++pauses, 1000);
  EXPECT_GT(pauses, 100);
  EXPECT_EQ(lasso.generation(), 20'000);
}

// The first generation and the period, by keeping every state.
std::pair<std::int64_t, std::int64_t> naive_cycle(const Pattern& start) {
  const bool flashes = start.rule.flashes();
  std::map<std::pair<CellMap, bool>, std::int64_t> seen;
  CellMap cells = to_map(start.cells);
  for (int now = 0;; ++now) {
    const auto [entry, is_new] = seen.emplace(std::pair(cells, flashes && now % 2 != 0), now);
    if (!is_new) return {entry->second, now - entry->second};
    cells = naive_advance(cells, start.rule, 1, now);
  }
}

TEST(CycleHunt, AgreesWithTheNaiveStepperInEveryFamilyAndEngine) {
  for (const char* name : {"B3/S23:T9,8", "B3/S23:P11,7", "B03/S23:T4,4", "B0123478/S34678:T7,7",
                           "B2/S34H:T7,7", "345/2/4:T5,4", "B2-a/S12:P7,6", "LifeHistory:T8,8"}) {
    const Rule rule = Rule::parse(name);
    for (const std::uint64_t seed : {1, 2, 3}) {
      const Pattern start = make_soup({4, 4, 0.5, seed}, rule);
      const auto [first, period] = naive_cycle(start);
      for (const std::string_view engine : engines_for(rule.topology)) {
        SCOPED_TRACE(testing::Message() << name << " seed " << seed << " on " << engine);
        Simulation simulation(start, {.engine = std::string(engine), .threads = static_cast<int>(seed)});
        EXPECT_EQ(CycleHunt(simulation, start).find(first + period - 1), Outcome::capped);
        EXPECT_EQ(simulation.generation(), first + period - 1);

        simulation.restart(start);
        CycleHunt hunt(simulation, start);
        ASSERT_EQ(hunt.find(first + period), Outcome::found);
        EXPECT_EQ(hunt.period(), period);
        EXPECT_EQ(simulation.generation(), first);
        EXPECT_TRUE(to_map(simulation.snapshot().cells) == naive_advance(to_map(start.cells), rule, first));
      }
    }
  }
}

TEST(CycleHunt, GoesOnFromItsLogOnAnotherEngine) {
  Pattern start = open_pattern("glider", {.rule = "B3/S23:T101,103"});
  start.generation = power_of_two(70);
  constexpr int period = 4 * 101 * 103;
  Simulation before(start, {.engine = "tiles"});
  CycleHunt begun(before, start);
  ASSERT_EQ(begun.find(30'001), Outcome::capped);

  Simulation after(before.snapshot(), {.engine = "grid"});
  CycleHunt resumed(after, start, begun.log());
  ASSERT_EQ(resumed.find(period), Outcome::found);
  EXPECT_EQ(resumed.period(), period);
  EXPECT_EQ(after.generation(), start.generation);
}

TEST(CycleHunt, NeedsAFiniteGrid) {
  const Pattern start = open_pattern("glider", {.rule = "B3/S23:T100,0"});
  Simulation simulation(start);
  EXPECT_THROW(CycleHunt(simulation, start), UsageError);
}

TEST(StateHash, IsTheSameOnEveryEngineAndInEveryRelease) {
  const Pattern soup = make_soup({150, 90}, Rule::parse("345/2/4:T201,100"));
  for (const char* engine : {"grid", "tiles"}) {
    Simulation simulation(soup, {.engine = engine});
    simulation.advance(5);
    EXPECT_EQ(state_hash(simulation.engine()), 392534878059400881U);
  }
}

}  // namespace
}  // namespace lightcone::test
