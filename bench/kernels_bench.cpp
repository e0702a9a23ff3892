// kernel/NAME/SIMD/RULE/SIZE/threads:N steps a soup on a torus with the grid engine.

#include <fmt/core.h>

#include <map>

#include "bench/gate_ceiling.hpp"
#include "bench/timing.hpp"
#include "core/kernel/catalog.hpp"
#include "core/pattern/soup.hpp"

namespace lightcone::bench {
namespace {

constexpr int checked_generations = 70;

EngineSetup setup_for(const Rule& rule, std::unique_ptr<Kernel> kernel, const SimdBackend& simd,
                      int threads) {
  return {rule.topology, std::move(kernel), &simd, std::make_shared<Workers>(threads),
          default_memory_budget()};
}

// From the tiles engine, which has another layout and none of the grid engine's code.
const BigInt& expected_population(const Pattern& soup) {
  static std::map<std::string, BigInt> known;
  BigInt& population = known[soup.rule.name()];
  if (population == 0) {
    const auto engine = make_engine(
        "tiles", setup_for(soup.rule, make_kernel(soup.rule, find_simd()), find_simd(), 0), soup.cells);
    advance(*engine, checked_generations);
    population = engine->population();
  }
  return population;
}

void time_kernel(benchmark::State& state, const KernelMaker& maker, const SimdBackend& simd, const Rule& rule,
                 int threads) {
  const Pattern soup = make_soup({rule.topology.width, rule.topology.height}, rule);
  const auto engine = make_engine("grid", setup_for(rule, maker.make(rule, simd), simd, threads), soup.cells);
  advance(*engine, checked_generations);
  if (engine->population() != expected_population(soup)) return state.SkipWithError("wrong population");

  const std::int64_t cells = rule.topology.width * rule.topology.height;
  const std::int64_t generations = round_up((maker.uses_simd ? 2e9 : 1e8) / cells + 1, 192);
  for ([[maybe_unused]] auto iteration : state) advance(*engine, generations);
  const auto updates = static_cast<double>(cells * generations);
  state.counters["cells/s"] = per_second(updates);
  state.counters["of_ceiling"] = per_second(updates / life_ceiling(simd) / threads);
}

void add_sizes(const KernelMaker& maker, const SimdBackend& simd, const char* rule_name) {
  const std::vector<Point> sizes{{256, 256},   {1024, 1024}, {2048, 2048}, {3000, 3000},
                                 {4096, 4096}, {8191, 6001}, {8192, 8192}, {16384, 16384}};
  for (const Point size : sizes) {
    const Rule rule = Rule::parse(fmt::format("{}:T{},{}", rule_name, size.x, size.y));
    if (!maker.uses_simd && size.x > 2048) continue;
    for (const int threads : thread_counts()) {
      add_benchmark(fmt::format("kernel/{}/{}/{}/{}x{}/threads:{}", maker.name,
                                maker.uses_simd ? simd.name : "plain", rule_name, size.x, size.y, threads),
                    [=, &simd](benchmark::State& state) { time_kernel(state, maker, simd, rule, threads); });
    }
  }
}

const bool registered = [] {
  for (const KernelMaker& maker : kernel_catalog()) {
    for (const std::string_view name : supported_simd()) {
      for (const char* rule : {"B3S23", "B36S23", "B368S245"}) {
        if (maker.make(Rule::parse(rule), find_simd(name))) add_sizes(maker, find_simd(name), rule);
      }
      if (!maker.uses_simd) break;
    }
  }
  return true;
}();

}  // namespace
}  // namespace lightcone::bench
