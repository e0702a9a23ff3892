#include <fmt/core.h>

#include <set>

#include "tests/cuda/devices.hpp"
#include "tests/support/naive_sweep.hpp"

namespace lightcone::test {
namespace {

// The usual limits; a log that is thinned out many times; and that with a hash of two bits.
const std::vector<gpu::CycleSearchLimits> all_limits{{}, {3, 4}, {5, 6, 3}};

class CudaSweep : public OnEachDevice {
 protected:
  std::vector<SweepResult> expect_exact(const SweepJob& job, const std::vector<SweepSoup>& soups,
                                        const std::vector<gpu::CycleSearchLimits>& limits = {{}}) {
    std::vector<SweepResult> expected;
    expected.reserve(soups.size());
    for (const SweepSoup& soup : soups) expected.push_back(naive_sweep(job, soup));
    for (const gpu::CycleSearchLimits& limit : limits) {
      const std::vector<SweepResult> results = make_cuda_sweep(device, limit)->run(job, soups, {});
      EXPECT_EQ(results.size(), soups.size());
      for (std::size_t index = 0; index < results.size(); ++index) {
        SCOPED_TRACE(fmt::format("{}, cap {}, seed {}, probes every {}", job.rule.name(), job.cap,
                                 soups[index].seed, limit.probe_interval));
        EXPECT_EQ(results[index], expected[index]);
      }
    }
    return expected;
  }

  // A card has time for more.
  static int soups(int on_host) { return on_card() ? 10 * on_host : on_host; }
};
INSTANTIATE_ON_EACH_DEVICE(CudaSweep);

TEST_P(CudaSweep, StepsGridsOfAnySize) {
  for (const char* size : {"1,1", "2,3", "31,33", "32,32", "33,1", "1,70", "64,63", "65,161", "100,37"}) {
    for (const char* rule : {"B3/S23:T", "B3/S23:P", "B1357/S02468:T", "B1357/S02468:P"}) {
      expect_exact(job_for(std::string(rule) + size, 11, SweepStop::none, 4), seeds(2));
    }
  }
}

TEST_P(CudaSweep, StepsToriInRegisters) {
  for (const char* rule : {"B3/S23", "B36/S23", "B3678/S34678", "B368/S245"}) {
    for (const char* grid : {":T64,64", ":T128,128", ":T256,256", ":P64,64"}) {
      expect_exact(job_for(std::string(rule) + grid, 5, SweepStop::none, 2), seeds(1));
    }
  }
}

TEST_P(CudaSweep, PlacesSmallSoups) {
  for (const char* rule : {"B3/S23:T128,128", "B3/S23:P101,70"}) {
    SweepJob job = job_for(rule, 3, SweepStop::none);
    job.soup_width = 67;
    job.soup_height = 10;
    expect_exact(job, {{1, 0}, {2, 0.01}, {3, 0.5}, {4, 1}});
  }
}

TEST_P(CudaSweep, FindsTheStartAndPeriodOfCycles) {
  std::set<std::int64_t> periods;
  for (const char* rule : {"B3/S23:T8,8", "B3/S23:P12,9", "B2/S:T5,4", "B2/S:P7,6", "B1357/S1357:T11,3",
                           "B1357/S1357:P10,6", "B1357/S1357:T7,9", "B1/S1:P5,5"}) {
    for (const SweepResult& result :
         expect_exact(job_for(rule, 150, SweepStop::stable, 7), seeds(soups(6)), all_limits)) {
      periods.insert(result.period);
    }
  }
  EXPECT_GE(periods.size(), 6);
}

TEST_P(CudaSweep, FindsCyclesOfToriInRegisters) {
  SweepJob job = job_for("B3/S23:T64,64", 400, SweepStop::stable, 50);
  job.soup_width = job.soup_height = 5;
  expect_exact(job, seeds(soups(4)));
}

TEST_P(CudaSweep, IsStableJustWhenTheCycleClosesByTheCap) {
  for (const char* rule : {"B3/S23:T7,7", "B1357/S1357:T7,9", "B2/S:T6,5"}) {
    for (const SweepSoup& soup : seeds(soups(3))) {
      const SweepResult cycle = naive_sweep(job_for(rule, 500, SweepStop::stable), soup);
      if (cycle.stop != SweepStop::stable) continue;
      const std::int64_t closes = cycle.generation + cycle.period;
      for (const std::int64_t cap : {closes - 1, closes}) {
        const SweepResult result =
            expect_exact(job_for(rule, cap, SweepStop::stable, 1), {soup}, all_limits)[0];
        EXPECT_EQ(result.stop == SweepStop::stable, cap == closes);
      }
    }
  }
}

TEST_P(CudaSweep, FindsTheFirstEmptyGeneration) {
  int extinctions = 0;
  for (const SweepSoup& soup : seeds(soups(8))) {
    const SweepResult end =
        expect_exact(job_for("B3/S23:T6,6", 130, SweepStop::extinct, 3), {soup}, all_limits)[0];
    if (end.stop != SweepStop::extinct) continue;
    ++extinctions;
    expect_exact(job_for("B3/S23:T6,6", end.generation, SweepStop::extinct), {soup});
    expect_exact(job_for("B3/S23:T6,6", end.generation - 1, SweepStop::extinct), {soup});
  }
  EXPECT_GE(extinctions, 2);
}

TEST_P(CudaSweep, TakesEmptySoupsAndTheLeastCaps) {
  for (const SweepStop until : {SweepStop::none, SweepStop::extinct, SweepStop::stable}) {
    for (const int cap : {0, 1, 2})
      expect_exact(job_for("B3/S23:T5,5", cap, until, 1), {{1, 0}, {1, 1}, {1, 0.5}});
  }
  EXPECT_TRUE(make_cuda_sweep(device)->run(job_for("B3/S23:T5,5", 1, SweepStop::none), {}, {}).empty());
}

TEST_P(CudaSweep, GivesTheFirstResultsWhenStopped) {
  // The empty soup ends at once, and the rule keeps the second alive for ever.
  const SweepJob job = job_for("B3/S012345678:T20,20", SweepJob::max_cap, SweepStop::extinct);
  const std::vector<SweepSoup> soups{{1, 0}, {2, 0.5}, {3, 0}};
  const auto results =
      make_cuda_sweep(device)->run(job, soups, {.deadline = Clock::now() + std::chrono::milliseconds(200)});
  EXPECT_LE(results.size(), 1);
  for (const SweepResult& result : results) EXPECT_TRUE(result == naive_sweep(job, soups[0]));
}

TEST_P(CudaSweep, RefusesBadJobs) {
  const auto run = [&](const SweepJob& job, double density = 0.5) {
    make_cuda_sweep(device)->run(job, seeds(1, density), {});
  };
  EXPECT_THROW(run(job_for("B3/S23", 1, SweepStop::none)), UsageError);
  EXPECT_THROW(run(job_for("B3/S23:T5000,5000", 1, SweepStop::none)), UsageError);
  EXPECT_THROW(run(job_for("B3/S23:T8,8", -1, SweepStop::none)), UsageError);
  EXPECT_THROW(run(job_for("B3/S23:T8,8", 1, SweepStop::none, -1)), UsageError);
  EXPECT_THROW(run(job_for("B3/S23:T8,8", 1, SweepStop::none), 1.5), UsageError);
  EXPECT_THROW(run(job_for("B3/S23:T8,8", SweepJob::max_cap, SweepStop::stable, 1)), GpuError);
  SweepJob job = job_for("B3/S23:T8,8", 1, SweepStop::none);
  job.soup_width = 9;
  EXPECT_THROW(run(job), InputError);
}

TEST_F(OnCard, ASweepIsTheSameInAnyCompanyAndByAnySearch) {
  const SweepJob job = job_for("B3/S23:T64,64", 3000, SweepStop::stable, 500);
  const auto sweep = make_cuda_sweep();
  const std::vector<SweepSoup> soups = seeds(static_cast<int>(5 * sweep->preferred_soups()));
  const std::vector<SweepResult> results = sweep->run(job, soups, {});
  EXPECT_TRUE(results == make_cuda_sweep({}, {7, 8})->run(job, soups, {}));
  for (std::size_t index = 0; index < soups.size(); index += soups.size() / 20 + 1) {
    EXPECT_TRUE(results.at(index) == naive_sweep(job, soups[index])) << index;
  }
}

}  // namespace
}  // namespace lightcone::test
