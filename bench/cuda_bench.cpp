// cuda/grid/RULE steps a soup with the cuda engine, and cuda/sweep/RULE/UNTIL runs many small ones.
// Without a GPU they report that as their error.

#include <fmt/core.h>

#include "bench/timing.hpp"
#include "core/engines/cuda/cuda_engine.hpp"
#include "core/engines/cuda/device.hpp"
#include "core/simulation.hpp"

namespace lightcone::bench {
namespace {

// Reports the cell updates, and their share of what the card's gates allow Life's circuit.
void report(benchmark::State& state, double updates) {
  constexpr double gates_per_word = 7.5;
  static const double gate_rate = gpu::measure_gate_rate();
  state.counters["cells/s"] = per_second(updates);
  state.counters["of_ceiling"] = per_second(updates / gpu::word_bits * gates_per_word / gate_rate);
  state.SetLabel(fmt::format("{}, {:.4g} LOP3/s", gpu::device_name(), gate_rate));
}

Simulation start(const Rule& rule, const Soup& soup, const char* engine) {
  return Simulation(Start{soup_header(soup, rule), soup}, {.engine = engine});
}

void time_grid(benchmark::State& state, const Rule& rule) {
  constexpr int generations = 1024;
  const Soup soup{rule.topology.width, rule.topology.height};
  Simulation simulation = start(rule, soup, "cuda");
  Simulation reference = start(rule, soup, "grid");
  simulation.advance(generations);
  reference.advance(generations);
  if (simulation.population() != reference.population()) return state.SkipWithError("wrong population");

  for ([[maybe_unused]] auto iteration : state) simulation.advance(generations);
  report(state, static_cast<double>(soup.width * soup.height * generations));
}

// Whether the processor has the same population at that generation, and again a period later.
bool is_confirmed(const Rule& rule, const SweepSoup& soup, const SweepResult& result) {
  Simulation reference =
      start(rule, {rule.topology.width, rule.topology.height, soup.density, soup.seed}, "grid");
  reference.advance(result.generation);
  const BigInt population = reference.population();
  reference.advance(result.period);
  return population == result.population && population == reference.population();
}

// Only the generations up to each soup's result count as work.
void time_sweep(benchmark::State& state, const Rule& rule, SweepStop until) {
  const Topology& grid = rule.topology;
  const SweepJob job{rule, grid.width, grid.height, 5000, until};
  std::vector<SweepSoup> soups(grid.width <= 256 ? 100'000 : 10'000);
  for (std::size_t index = 0; index < soups.size(); ++index) soups[index].seed = index + 1;
  const auto sweep = make_cuda_sweep();
  std::vector<SweepResult> results;
  for ([[maybe_unused]] auto iteration : state) results = sweep->run(job, soups, {});

  double generations = 0;
  for (std::size_t index = 0; index < soups.size(); ++index) {
    generations += static_cast<double>(results[index].generation);
    if (index % 1000 == 0 && !is_confirmed(rule, soups[index], results[index])) {
      return state.SkipWithError("wrong population");
    }
  }
  state.counters["soups/s"] = per_second(static_cast<double>(soups.size()));
  report(state, generations * static_cast<double>(grid.width * grid.height));
}

void add(const std::string& name, const std::function<void(benchmark::State&)>& body) {
  add_benchmark("cuda/" + name, [=](benchmark::State& state) {
    try {
      body(state);
    } catch (const InputError& error) {
      state.SkipWithError(error.what());
    }
  });
}

const bool registered = [] {
  for (const char* name :
       {"B3S23:T1024", "B3S23:T2048", "B3S23:T4096", "B3S23:T8192", "B3S23:T16384", "B3S23:P16384",
        "B3S23:T65536", "B3S23:P65536", "B36S23:T16384", "B368S245:T16384"}) {
    add(fmt::format("grid/{}", name), [=](benchmark::State& state) { time_grid(state, Rule::parse(name)); });
  }
  for (const char* name : {"B3S23:T32", "B3S23:T64", "B3S23:T100", "B3S23:T128", "B3S23:T256", "B3S23:P256",
                           "B3S23:T512", "B368S245:T256"}) {
    for (const SweepStop until : {SweepStop::none, SweepStop::stable}) {
      add(fmt::format("sweep/{}/{}", name, until == SweepStop::none ? "cap" : "stable"),
          [=](benchmark::State& state) { time_sweep(state, Rule::parse(name), until); });
    }
  }
  return true;
}();

}  // namespace
}  // namespace lightcone::bench
