// rule/RULE/ENGINE/SIMD and grid/SUFFIX/ENGINE/threads:N step a 2,048^2 soup; compile/RULE makes a kernel.

#include <fmt/core.h>

#include "bench/timing.hpp"
#include "core/kernel/byte_kernel.hpp"
#include "core/pattern/soup.hpp"
#include "core/simulation.hpp"

namespace lightcone::bench {
namespace {

constexpr std::int64_t side = 2048;
constexpr int checked_generations = 3;
constexpr int timed_generations = 256;

constexpr const char* rules[] = {"B3S23",
                                 "B368S245",
                                 "B35678S5678",
                                 "B1468S02357",
                                 "B013568S01",
                                 "B2S34H",
                                 "B13S012V",
                                 "BriansBrain",
                                 "StarWars",
                                 "Caterpillars",
                                 "Fireworks",
                                 "LifeHistory",
                                 "JustFriends",
                                 "tlife",
                                 "B2ci3ai4c8S02ae3eijkq4iz5ar6i7e",
                                 "B2cek3-ijq4aiknrw5cejy6-an7cS01e2-ck3aeijr4-aejqz5ikqy6cn7e",
                                 "WireWorld"};

constexpr const char* grids[] = {"T2048,2048",  "P2048,2048",  "T2048+5,2048", "T2048,2048+5",
                                 "K2048*,2048", "K2048,2048*", "C2048,2048",   "S2048"};

// The byte kernel has none of the circuits' code.
BigInt expected_population(const Pattern& soup) {
  EngineSetup setup{
      soup.rule.topology,        nullptr, &find_simd(), std::make_shared<Workers>(), default_memory_budget(),
      soup.rule.counted_planes()};
  Cells cells = soup.cells;
  BigInt population;
  for (int generation = 0; generation < checked_generations; ++generation) {
    setup.kernel = make_byte_kernel(soup.rule.as_stored(generation % 2 != 0), find_simd());
    const auto engine = make_engine("grid", setup, cells);
    advance(*engine, 1);
    cells = engine->snapshot();
    population = engine->population();
  }
  return population;
}

// Each iteration starts from the soup again, since some rules soon leave the engines nothing to do.
void time_soup(benchmark::State& state, const std::string& rule, const SimulationOptions& options) {
  const Pattern soup = make_soup({side, side}, Rule::parse(rule));
  const BigInt expected = expected_population(soup);
  for ([[maybe_unused]] auto iteration : state) {
    state.PauseTiming();
    Simulation simulation(soup, options);
    simulation.advance(checked_generations);
    if (simulation.population() != expected) return state.SkipWithError("wrong population");
    state.ResumeTiming();
    simulation.advance(timed_generations);
  }
  state.counters["cells/s"] = per_second(side * side * timed_generations);
}

void add_soup(const std::string& name, const std::string& rule, const SimulationOptions& options) {
  add_benchmark(name, [=](benchmark::State& state) { time_soup(state, rule, options); });
}

const bool registered = [] {
  for (const char* rule : rules) {
    add_benchmark(fmt::format("compile/{}", rule), [rule](benchmark::State& state) {
      for ([[maybe_unused]] auto iteration : state)
        benchmark::DoNotOptimize(make_kernel(Rule::parse(rule), find_simd()));
    });
  }
  for (const char* engine : {"grid", "tiles"}) {
    for (const std::string_view simd : supported_simd()) {
      for (const char* rule : rules) {
        add_soup(fmt::format("rule/{}/{}/{}", rule, engine, simd), fmt::format("{}:{}", rule, grids[0]),
                 {engine, 1, std::string(simd)});
      }
    }
    for (const int threads : thread_counts()) {
      for (const char* grid : grids) {
        add_soup(fmt::format("grid/{}/{}/threads:{}", grid, engine, threads), fmt::format("B3/S23:{}", grid),
                 {engine, threads});
      }
    }
  }
  return true;
}();

}  // namespace
}  // namespace lightcone::bench
