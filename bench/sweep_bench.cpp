// sweep/SIMD/RULE runs soups that fill a small grid until they are stable, on one thread. Its rate counts
// the generations up to each result alone, and not those that the search for the cycle adds.

#include <fmt/core.h>

#include "bench/timing.hpp"
#include "core/analysis/cycle.hpp"
#include "core/engines/sweep/cpu_sweep.hpp"
#include "core/kernel/simd.hpp"

namespace lightcone::bench {
namespace {

constexpr std::int64_t cap = 5000;

bool agrees_with_engine(const Rule& rule, const SweepSoup& soup, const SweepResult& result) {
  const Pattern start = make_soup({rule.topology.width, rule.topology.height, soup.density, soup.seed}, rule);
  Simulation simulation(start, {.threads = 1});
  CycleHunt(simulation, start).find(cap);
  return simulation.generation() == result.generation && simulation.population() == result.population;
}

void time_sweep(benchmark::State& state, std::string_view simd, const Rule& rule) {
  const Topology& grid = rule.topology;
  const SweepJob job{rule, grid.width, grid.height, cap, SweepStop::stable};
  std::vector<SweepSoup> soups(100);
  for (std::size_t index = 0; index < soups.size(); ++index) soups[index].seed = index + 1;
  std::vector<SweepResult> results;
  for ([[maybe_unused]] auto iteration : state) results = make_cpu_sweep(simd)->run(job, soups, {});
  if (!agrees_with_engine(rule, soups.back(), results.back())) return state.SkipWithError("wrong result");

  double generations = 0;
  for (const SweepResult& result : results) generations += static_cast<double>(result.generation);
  state.counters["soups/s"] = per_second(static_cast<double>(soups.size()));
  state.counters["cells/s"] = per_second(generations * static_cast<double>(grid.width * grid.height));
}

const bool registered = [] {
  for (const std::string_view simd : supported_simd()) {
    for (const char* rule :
         {"B3/S23:T16,16", "B3/S23:T64,64", "B3/S23:P100,100", "B3/S23:T256,256", "B3/S23:T512,512",
          "B368/S245:T256,256", "B3/S2-i34q:T64,64", "345/2/4:T64,64"}) {
      add_benchmark(fmt::format("sweep/{}/{}", simd, rule),
                    [=](benchmark::State& state) { time_sweep(state, simd, Rule::parse(rule)); });
    }
  }
  return true;
}();

}  // namespace
}  // namespace lightcone::bench
