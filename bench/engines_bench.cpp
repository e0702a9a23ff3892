// engine/NAME/WORKLOAD/threads:N loads a pattern into an engine, advances it and counts its cells.

#include <fmt/core.h>

#include "bench/timing.hpp"
#include "core/formats/pattern_file.hpp"
#include "core/pattern/soup.hpp"
#include "core/simulation.hpp"

namespace lightcone::bench {
namespace {

struct Workload {
  const char* name;  // a built-in pattern, unless there is a soup
  const char* rule;
  std::int64_t soup_side;
  std::int64_t generations;
  std::int64_t population;  // as Golly has it
  std::vector<const char*> engines;
};

void time_engine(benchmark::State& state, const Workload& workload, const char* engine, int threads) {
  const Pattern start = workload.soup_side != 0
                            ? make_soup({workload.soup_side, workload.soup_side}, Rule::parse(workload.rule))
                            : open_pattern(workload.name, {.rule = workload.rule});
  for ([[maybe_unused]] auto iteration : state) {
    Simulation simulation(start, {.engine = engine, .threads = threads});
    simulation.advance(workload.generations);
    if (simulation.population() != workload.population) return state.SkipWithError("wrong population");
  }
  state.counters["generations/s"] = per_second(static_cast<double>(workload.generations));
}

void time_soup(benchmark::State& state, double density) {
  constexpr std::int64_t side = 16384;
  for ([[maybe_unused]] auto iteration : state) {
    const double share = make_soup({side, side, density}, {}).cells.population().get_d() / (side * side);
    if (std::abs(share - density) > 1e-3) return state.SkipWithError("wrong density");
  }
}

const bool registered = [] {
  const std::vector<const char*> plane{"tiles", "hashlife", "auto"};
  const std::vector<const char*> torus{"grid", "tiles", "auto"};
  for (const Workload& workload : std::vector<Workload>{
           {"acorn", "B3/S23", 0, 5206, 633, plane},
           {"rabbits", "B3/S23", 0, 17331, 1744, plane},
           {"gosper-gun", "B3/S23", 0, 30000, 5036, plane},
           {"puffer-train", "B3/S23", 0, 20000, 63869, plane},
           {"soup-2048", "B3/S23", 2048, 8192, 130743, plane},
           {"torus-1024", "B3/S23:T1024,1024", 1024, 5000, 31422, torus},
           {"acorn", "B3/S23:T16384,16384", 0, 5206, 633, torus},
       }) {
    for (const char* engine : workload.engines) {
      for (const int threads : thread_counts()) {
        add_benchmark(
            fmt::format("engine/{}/{}{}/threads:{}", engine, workload.name,
                        workload.soup_side == 0 && workload.engines == torus ? "-on-torus" : "", threads),
            [=](benchmark::State& state) { time_engine(state, workload, engine, threads); });
      }
    }
  }
  for (const double density : {0.5, 0.37}) {
    add_benchmark(fmt::format("soup/16384x16384/density:{}", density),
                  [=](benchmark::State& state) { time_soup(state, density); });
  }
  return true;
}();

}  // namespace
}  // namespace lightcone::bench
