// Everything here is for a picture of 1920x1080.
//   rasterise/zoom:Z       draws a soup with cells 2^Z pixels wide
//   reduce/ENGINE/SIZE/... reads a soup on a torus, fitted to the picture; `generations` is that
//                          time in steps of the same engine
//   reduce/tree/zoom:Z     reads a repeating pattern that is 2^100 cells wide

#include <fmt/core.h>

#include <cmath>

#include "bench/timing.hpp"
#include "core/pattern/soup.hpp"
#include "core/simulation.hpp"
#include "render/rasteriser.hpp"

namespace lightcone::bench {
namespace {

constexpr int width = 1920;
constexpr int height = 1080;

Camera camera_at(double zoom) {
  Camera camera(width, height);
  camera.zoom_to(zoom, camera.middle());
  return camera;
}

Cells endless_soup() {
  NodePtr node = make_soup({1024, 1024, 0.3}, Rule()).cells.root();
  while (node->level < 100) node = Node::branch({node, node, node, node});
  return {node, {-power_of_two(99), -power_of_two(99)}};
}

void time_rasteriser(benchmark::State& state, double zoom) {
  const Camera camera = camera_at(zoom);
  const Rule rule;
  const Style style;
  const Exposure exposure =
      Trails().expose(RegionReader().read(endless_soup(), camera.region()), 0, *style.theme, rule);
  std::vector<Colour> pixels(std::size_t{width} * height);
  const Surface surface{pixels.data(), width, height, width};
  for ([[maybe_unused]] auto iteration : state) rasterise(exposure, rule, camera, style, surface);

  const PixelRegion& region = exposure.image.region;
  const Rect origin =
      Box{-region.corner.x >> region.scale, -region.corner.y >> region.scale, 1, 1}.seen_from({});
  const Colour expected =
      make_palette(*style.theme, rule, exposure.shown)[exposure.image.row(origin.y)[origin.x]];
  if (surface.row(height / 2)[width / 2] != expected) state.SkipWithError("wrong colour");
}

// Shades are rounded up, so they give a little too many.
bool shows_about(const CellImage& image, double population) {
  double cells = 0;
  for (const int shade : image.pixels) {
    cells += image.region.scale == 0 ? shade : std::ldexp(shade * shade / 65025.0, 2 * image.region.scale);
  }
  return cells >= 0.999 * population && cells <= 1.03 * population;
}

void time_reduction(benchmark::State& state, const char* engine, std::int64_t side, int threads) {
  const Rule rule = Rule::parse(fmt::format("B3/S23:T{0},{0}", side));
  Simulation simulation(make_soup({side, side}, rule), {.engine = engine, .threads = threads});
  constexpr int generations = 192;
  simulation.advance(generations);
  const Clock::time_point start = Clock::now();
  simulation.advance(generations);
  const auto per_generation = std::chrono::duration<double>(Clock::now() - start) / generations;

  Camera camera(width, height);
  camera.fit(Box::of(rule.topology.bounds()), 0);
  RegionReader reader;
  CellImage image;
  const Clock::time_point first_reading = Clock::now();
  for ([[maybe_unused]] auto iteration : state)
    image = reader.read(simulation.engine(), camera.region(), simulation.workers());
  const Clock::duration reading = (Clock::now() - first_reading) / state.iterations();
  if (!shows_about(image, simulation.population().get_d())) return state.SkipWithError("wrong population");
  state.counters["generations"] = reading / per_generation;
}

void time_tree(benchmark::State& state, int zoom) {
  const Cells cells = endless_soup();
  const PixelRegion region = camera_at(zoom).region();
  RegionReader reader;
  CellImage image;
  for ([[maybe_unused]] auto iteration : state) image = reader.read(cells, region);
  const double area = std::ldexp(static_cast<double>(image.pixels.size()), 2 * region.scale);
  if (!shows_about(image, 0.297 * area)) state.SkipWithError("wrong population");
}

const bool registered = [] {
  for (const double zoom : {-60.0, -4.0, -0.3, 0.0, 0.3, 1.0, 2.6, 4.0, 7.0}) {
    add_benchmark(fmt::format("rasterise/zoom:{}", zoom),
                  [=](benchmark::State& state) { time_rasteriser(state, zoom); });
  }
  for (const char* engine : {"grid", "tiles"}) {
    for (const std::int64_t side : {1024, 4096, 8192, 15000, 16384}) {
      for (const int threads : thread_counts()) {
        add_benchmark(fmt::format("reduce/{}/{}/threads:{}", engine, side, threads),
                      [=](benchmark::State& state) { time_reduction(state, engine, side, threads); });
      }
    }
  }
  for (const int zoom : {0, -1, -3, -6, -12, -80}) {
    add_benchmark(fmt::format("reduce/tree/zoom:{}", zoom),
                  [=](benchmark::State& state) { time_tree(state, zoom); });
  }
  return true;
}();

}  // namespace
}  // namespace lightcone::bench
