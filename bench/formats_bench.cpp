// Reading and writing, in memory so that no disk is timed. The rate is in bytes of text.

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "bench/timing.hpp"
#include "core/formats/pattern_file.hpp"
#include "core/pattern/soup.hpp"
#include "core/simulation.hpp"

namespace lightcone::bench {
namespace {

struct Scene {
  const char* name;
  Soup soup;
  const char* rule;
  int generations;
};

constexpr Scene dense{"soup", {4096, 4096}, "B3/S23", 0};
constexpr Scene ash{"ash", {4096, 4096, 0.35}, "B3/S23", 2000};
constexpr Scene sparse{"sparse", {8192, 8192, 0.01}, "B3/S23", 0};
constexpr Scene dust{"dust", {16384, 16384, 0.001}, "B3/S23", 0};
constexpr Scene small{"small-soup", {1024, 1024}, "B3/S23", 0};
constexpr Scene four_states{"four-states", {2048, 2048}, "345/2/4", 10};

Pattern make(const Scene& scene) {
  Simulation simulation(make_soup(scene.soup, Rule::parse(scene.rule)));
  simulation.advance(scene.generations);
  return simulation.snapshot();
}

void time_format(benchmark::State& state, const Scene& scene, Format format, bool reading) {
  const Pattern pattern = make(scene);
  const std::string text = pattern_text(pattern, format);
  if (pattern_text(parse_pattern(text, scene.name), format) != text) {
    return state.SkipWithError("the pattern does not read back the same");
  }
  for ([[maybe_unused]] auto pass : state) {
    if (reading) {
      benchmark::DoNotOptimize(parse_pattern(text, scene.name));
    } else {
      write_pattern(pattern, format, [](std::string_view piece) { benchmark::DoNotOptimize(piece); });
    }
  }
  state.SetBytesProcessed(state.iterations() * std::ssize(text));
}

void add(const char* name, Format format, std::initializer_list<Scene> scenes) {
  for (const Scene& scene : scenes) {
    for (const bool reading : {true, false}) {
      const std::string title = fmt::format("formats/{}/{}/{}", name, reading ? "read" : "write", scene.name);
      add_benchmark(title, [=](benchmark::State& state) { time_format(state, scene, format, reading); });
    }
  }
}

[[maybe_unused]] const bool registered = [] {
  add("rle", Format::rle, {dense, ash, sparse, dust, four_states});
  add("macrocell", Format::macrocell, {small, ash, four_states});
  add("plaintext", Format::plaintext, {dense});
  add("life-1.06", Format::life_106, {small});
  return true;
}();

}  // namespace
}  // namespace lightcone::bench
