#include <gtest/gtest.h>

#include <set>

#include "core/engines/sweep/cpu_sweep.hpp"
#include "core/kernel/simd.hpp"
#include "core/rule/rule.hpp"
#include "lightcone/error.hpp"
#include "tests/support/naive_sweep.hpp"

namespace lightcone::test {
namespace {

std::vector<SweepResult> expect_exact(const SweepJob& job, const std::vector<SweepSoup>& soups) {
  std::vector<SweepResult> expected;
  expected.reserve(soups.size());
  for (const SweepSoup& soup : soups) expected.push_back(naive_sweep(job, soup));
  for (const std::string_view simd : supported_simd()) {
    EXPECT_EQ(make_cpu_sweep(simd)->run(job, soups, {}), expected)
        << job.rule.name() << " to " << job.cap << " on " << simd;
  }
  return expected;
}

TEST(CpuSweep, StepsGridsOfAnyShape) {
  for (const char* size :
       {"1,1", "2,3", "16,16", "17,64", "31,65", "33,1", "1,70", "64,128", "65,161", "100,37"}) {
    for (const char* rule : {"B3/S23:T", "B3/S23:P", "B1357/S02468:T", "B1357/S02468:P"}) {
      expect_exact(job_for(std::string(rule) + size, 7, SweepStop::none, 3), seeds(2));
    }
  }
  for (const char* rule : {"B3/S23:T256,256", "B36/S23:T40,40", "B3678/S34678:T40,40"}) {
    expect_exact(job_for(rule, 3, SweepStop::none), seeds(1));
  }
}

TEST(CpuSweep, PlacesSoupsThatAreSmallerThanTheGrid) {
  for (const char* rule : {"B3/S23:T128,128", "B3/S23:P101,90"}) {
    SweepJob job = job_for(rule, 2, SweepStop::none, 1);
    job.soup_width = 67;
    job.soup_height = 70;
    expect_exact(job, {{4, 1}, {1, 0}, {2, 0.001}, {3, 0.5}});
  }
}

TEST(CpuSweep, AgreesWithTheDefinitionAtEveryStop) {
  std::set<std::int64_t> periods;
  for (const char* rule : {"B3/S23:T6,6", "B3/S23:P10,9", "B2/S:T5,4", "B2/S:P7,6", "B1357/S1357:T11,3",
                           "B1357/S1357:P10,6", "B1357/S1357:T7,9", "B1/S1:P5,5"}) {
    for (const SweepResult& result : expect_exact(job_for(rule, 200, SweepStop::stable, 7), seeds(8))) {
      periods.insert(result.period);
    }
    expect_exact(job_for(rule, 151, SweepStop::none, 13), seeds(4));
    expect_exact(job_for(rule, 90, SweepStop::extinct, 4), seeds(4));
  }
  EXPECT_GE(periods.size(), 6);
}

TEST(CpuSweep, RunsTheOtherFamilies) {
  for (const std::string rule :
       {"345/2/4", "23/3/17", "B2-a/S12", "B2/S34H", "B2/S013V", "B03/S23", "B017/S1", "B0123478/S34678",
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"}) {
    for (const char* grid : {":T19,67", ":P33,130", ":T64,64"})
      expect_exact(job_for(rule + grid, 5, SweepStop::none, 1), seeds(1));
    for (const SweepStop until : {SweepStop::none, SweepStop::extinct, SweepStop::stable}) {
      expect_exact(job_for(rule + ":T5,4", 101, until, 9), seeds(5));
    }
  }
}

TEST(CpuSweep, StopsEarlyJustWhenTheCapAllows) {
  int extinctions = 0;
  for (const SweepSoup& soup : seeds(12)) {
    const SweepResult cycle = naive_sweep(job_for("B3/S23:T7,7", 500, SweepStop::stable), soup);
    const std::int64_t closes = cycle.generation + cycle.period;
    for (const std::int64_t cap : {closes - 2, closes - 1, closes}) {
      EXPECT_EQ(expect_exact(job_for("B3/S23:T7,7", cap, SweepStop::stable, 1), {soup})[0].period != 0,
                cap == closes);
      extinctions += expect_exact(job_for("B3/S23:T7,7", cap, SweepStop::extinct, 1), {soup})[0].stop ==
                     SweepStop::extinct;
    }
  }
  EXPECT_GE(extinctions, 4);
}

TEST(CpuSweep, TakesEmptySoupsAndTheLeastCaps) {
  for (const SweepStop until : {SweepStop::none, SweepStop::extinct, SweepStop::stable}) {
    for (const int cap : {0, 1, 2})
      expect_exact(job_for("B3/S23:T5,5", cap, until, 1), {{1, 0}, {1, 1}, {1, 0.5}});
  }
}

TEST(CpuSweep, SkipsTheTurnsOfACycle) {
  for (const SweepSoup& soup : seeds(6)) {
    const SweepResult cycle = naive_sweep(job_for("B2/S:T6,5", 500, SweepStop::stable), soup);
    ASSERT_EQ(cycle.stop, SweepStop::stable);
    const std::int64_t same_phase = cycle.generation + (SweepJob::max_cap - cycle.generation) % cycle.period;
    SweepResult expected = naive_sweep(job_for("B2/S:T6,5", same_phase, SweepStop::none), soup);
    expected.generation = SweepJob::max_cap;
    EXPECT_EQ(
        make_cpu_sweep()->run(job_for("B2/S:T6,5", SweepJob::max_cap, SweepStop::none), {&soup, 1}, {}).at(0),
        expected);
  }
}

TEST(CpuSweep, GivesTheFirstResultsWhenStopped) {
  const SweepJob endless = job_for("B34/S34:T100,100", SweepJob::max_cap, SweepStop::stable);
  const std::vector<SweepSoup> soups{{1, 0}, {2, 0.5}, {3, 0}};
  const auto sweep = make_cpu_sweep();
  EXPECT_EQ(sweep->run(endless, soups, {.pause = Clock::now()}).size(), 1);
  EXPECT_LE(sweep->run(endless, soups, {.deadline = Clock::now() + std::chrono::milliseconds(20)}).size(), 1);
}

TEST(CpuSweep, LeavesLongThinGridsToTheEngines) {
  for (const auto& [grid, suits] : {std::pair{"T4000,16", false}, {"P8,4000", false}, {"T256,16", true}}) {
    EXPECT_EQ(suits_cpu_sweep(job_for(std::string("B3/S23:") + grid, 1, SweepStop::none)), suits) << grid;
  }
}

TEST(CpuSweep, RefusesGridsThatItLacks) {
  for (const char* rule : {"B3/S23", "B3/S23:T5000,5000", "B3/S23:T1000000000000,1000000000000"}) {
    EXPECT_FALSE(suits_cpu_sweep(job_for(rule, 1, SweepStop::none)));
    EXPECT_THROW(make_cpu_sweep()->run(job_for(rule, 1, SweepStop::none), seeds(1), {}), UsageError);
  }
}

}  // namespace
}  // namespace lightcone::test
