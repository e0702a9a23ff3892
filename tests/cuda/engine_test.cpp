#include <fmt/core.h>
#include <gmock/gmock.h>

#include "core/simulation.hpp"
#include "tests/cuda/devices.hpp"
#include "tests/engines/engine_cases.hpp"

namespace lightcone::test {
namespace {

using gpu::tile_depth;
using gpu::tile_side;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr const char* life = "B3/S23";
constexpr const char* generic_rule = "B1357/S02468";  // any wrong cell spreads at the speed of light

Rule on_grid(const char* rule, char kind, Point size) {
  return Rule::parse(fmt::format("{}:{}{},{}", rule, kind, size.x, size.y));
}

std::vector<std::uint64_t> bits_of(Engine& engine, const Rect& area) {
  std::vector<std::uint64_t> words(ceil_div(area.width, 64) * area.height);
  engine.for_each_block({}, area, [&](ConstBitmap bitmap, const Rect& part, Point at) {
    copy_cells(bitmap, part, {words.data(), ceil_div(area.width, 64)}, at - area.corner());
  });
  return words;
}

// For grids on which the naive stepper is too slow. The grid engine is checked against it elsewhere.
void expect_as_on_cpu(const Rule& rule, const Soup& soup, const std::vector<int>& steps,
                      const std::shared_ptr<gpu::Device>& device = {}) {
  SCOPED_TRACE(rule.name());
  const auto engine = make_cuda_engine(setup_for(rule), soup, device);
  const auto cpu = make_engine("grid", setup_for(rule, 0), make_soup(soup, rule).cells);
  const Rect grid = rule.topology.bounds();
  const Rect window{grid.x + grid.width / 3, grid.y + grid.height / 3, 100, 70};
  for (const int step : steps) {
    advance(*engine, step);
    advance(*cpu, step);
    EXPECT_EQ(engine->population(), cpu->population());
    EXPECT_TRUE(engine->bounding_box() == cpu->bounding_box());
    EXPECT_TRUE(bits_of(*engine, grid) == bits_of(*cpu, grid));
    EXPECT_TRUE(bits_of(*engine, window) == bits_of(*cpu, window));
  }
}

class CudaEngine : public OnEachDevice {
 protected:
  void expect_exact(const char* rule_name, Point size, const std::vector<int>& steps) {
    for (const char kind : {'T', 'P'}) {
      const Rule rule = on_grid(rule_name, kind, size);
      SCOPED_TRACE(rule.name());
      CellMap expected = random_cells(rule.topology.bounds(), 0.4, size.x + size.y);
      const auto engine = make_cuda_engine(setup_for(rule), to_cells(expected), device);
      for (const int step : steps) {
        advance(*engine, step);
        expected = naive_advance(expected, rule, step);
        expect_holds(*engine, expected);
      }
    }
  }
};
INSTANTIATE_ON_EACH_DEVICE(CudaEngine);

TEST_P(CudaEngine, IsExactOnGridsSmallerThanATile) {
  for (const Point size : std::vector<Point>{{1, 1}, {1, 7}, {2, 2}, {9, 1}, {11, 13}, {64, 65}, {97, 25}}) {
    expect_exact(life, size, {0, 1, tile_depth + 2});
    expect_exact(generic_rule, size, {tile_depth, 2 * tile_depth + 1});
  }
}

TEST_P(CudaEngine, IsExactWhereTheLastTileIsFullOrNarrow) {
  for (const int past : {-1, 0, 1, tile_depth - 1, tile_depth, tile_depth + 1}) {
    expect_exact(generic_rule, {tile_side + past, 20}, {2 * tile_depth});
    expect_exact(generic_rule, {20, tile_side + past}, {2 * tile_depth});
  }
}

TEST_P(CudaEngine, IsExactForEachCircuit) {
  for (const char* rule : {"B36/S23", "B3678/S34678", "B2/S", "B12345678/S012345678", "B368/S245", "B/S8"}) {
    expect_exact(rule, {45, 38}, {1, 14});
  }
}

TEST_P(CudaEngine, IsExactWithInteriorTiles) {
  expect_exact(life, {2 * tile_side + tile_depth, 2 * tile_side + tile_depth}, {tile_depth});
  for (const char kind : {'T', 'P'}) {
    const Point size{3 * tile_side + tile_depth - 1, 2 * tile_side + 50};
    expect_as_on_cpu(on_grid(generic_rule, kind, size), {size.x, size.y}, {2 * tile_depth + 3}, device);
  }
}

TEST_P(CudaEngine, LetsNoPassOvertakeWhatItReads) {
  const Point size{9 * tile_side + 1, 30};
  expect_as_on_cpu(on_grid(generic_rule, 'T', size), {size.x, size.y}, {5 * tile_depth}, device);
}

TEST_P(CudaEngine, MakesTheSoupsOfTheProcessor) {
  for (const double density : {0.0, 0.001, 0.37, 0.5, 1.0}) {
    expect_as_on_cpu(on_grid(life, 'T', {501, 402}), {130, 77, density, 9}, {0}, device);
    expect_as_on_cpu(on_grid(life, 'P', {70, 9}), {70, 9, density, ~std::uint64_t{0}}, {0}, device);
  }
}

TEST_P(CudaEngine, PlacesASmallPatternOnALargeGrid) {
  const Rule rule = on_grid(life, 'T', {800, 400});
  const CellMap glider = drawn({".O.", "..O", "OOO"}, {397, 197});
  const auto engine = make_cuda_engine(setup_for(rule), to_cells(glider), device);
  expect_holds(*engine, glider);
  advance(*engine, 12);
  expect_holds(*engine, drawn({".O.", "..O", "OOO"}, {-400, -200}));
}

TEST_P(CudaEngine, StopsWhenAsked) {
  const auto engine = make_cuda_engine(setup_for(on_grid(life, 'T', {8, 8})), Soup{8, 8}, device);
  const std::atomic<bool> interrupt = true;
  Progress progress(100, false, {&interrupt});
  engine->advance(progress);
  EXPECT_EQ(progress.remaining(), 100);
}

TEST_P(CudaEngine, RefusesAGridThatDoesNotFit) {
  EXPECT_THAT(
      [&] {
        make_cuda_engine(setup_for(on_grid(life, 'T', {1 << 24, 1 << 24})), Cells{}, device);
      },
      ThrowsMessage<GpuError>(HasSubstr("a 16777216x16777216 grid needs")));
}

TEST(CudaSetup, IsRefusedForOtherRulesAndGrids) {
  for (const char* name :
       {"B3/S23", "B3/S23:T0,64", "B3/S23:T8+1,8", "B3/S23:K8*,8", "B3/S23:C8,8", "B3/S23:S8",
        "B3/S23:T200000000,1", "B03/S23:T8,8", "B2/S/C3:T8,8", "B2/S34H:T8,8", "B2-a/S12:T8,8"}) {
    const EngineSetup setup = setup_for(Rule::parse(name));
    EXPECT_FALSE(cuda_may_run(setup)) << name;
    EXPECT_THAT([&] { make_engine("cuda", setup, {}); }, ThrowsMessage<UsageError>(HasSubstr("tiles")))
        << name;
  }
}

TEST(CudaSetup, GivesAnErrorWithoutACard) {
  if (gpu_name()) GTEST_SKIP() << "there is a GPU";
  EXPECT_THROW(Simulation(Start{{.rule = on_grid(life, 'T', {8, 8})}, Soup{8, 8}}, {.engine = "cuda"}),
               GpuError);
  EXPECT_THROW(make_cuda_sweep(), GpuError);
}

TEST(CudaSetup, LeavesASoupToOtherEnginesAsCells) {
  const Rule rule = on_grid(life, 'T', {50, 40});
  const Soup soup{30, 21, 0.3, 5};
  Simulation simulation(Start{soup_header(soup, rule), soup}, {.engine = "grid"});
  EXPECT_TRUE(to_map(simulation.snapshot().cells) == to_map(make_soup(soup, rule).cells));
}

TEST_F(OnCard, LargeGridsMatchTheProcessor) {
  for (const Point size : std::vector<Point>{{8191, 6001}, {16384, 16384}, {100003, 400}, {400, 100003}}) {
    for (const char kind : {'T', 'P'}) {
      expect_as_on_cpu(on_grid(life, kind, size), {size.x, size.y}, {1, 1021});
      expect_as_on_cpu(on_grid(generic_rule, kind, size), {size.x, size.y, 0.3}, {301});
    }
  }
}

TEST_F(OnCard, LongRunsTakeManyLaunches) {
  expect_as_on_cpu(on_grid(generic_rule, 'T', {1001, 777}), {1001, 777}, {20001});
}

TEST_F(OnCard, AutoMovesALongJobThereAndNoShortOne) {
  const Rule rule = on_grid(life, 'T', {8192, 8192});
  const Cells soup = make_soup({8192, 8192}, rule).cells;
  const auto automatic = make_engine("auto", setup_for(rule), soup);
  advance(*automatic, 64);
  EXPECT_NE(automatic->name(), "cuda");

  std::atomic<bool> moved = false;
  Progress progress(1'000'000, false, {&moved}, [&](const BigInt&) { moved = automatic->name() == "cuda"; });
  automatic->advance(progress);
  EXPECT_TRUE(moved);
  const auto grid = make_engine("grid", setup_for(rule), soup);
  advance(*grid, 1'000'064 - progress.remaining());
  EXPECT_TRUE(bits_of(*automatic, rule.topology.bounds()) == bits_of(*grid, rule.topology.bounds()));
}

TEST_F(OnCard, ASnapshotOfManyStripsLoadsAgain) {
  const Rule rule = on_grid(life, 'P', {9001, 9003});
  const EngineSetup setup = setup_for(rule);
  EXPECT_TRUE(cuda_may_run(setup));
  const auto first = make_cuda_engine(setup, Soup{8999, 8000});
  const auto second = make_engine("cuda", setup, first->snapshot());
  EXPECT_TRUE(bits_of(*first, rule.topology.bounds()) == bits_of(*second, rule.topology.bounds()));
}

TEST_F(OnCard, ASimulationFindsTheEndOfDiehardAndSkipsWhatFollows) {
  const CellMap diehard = drawn({"......O.", "OO......", ".O...OOO"});
  Simulation simulation(Pattern{to_cells(diehard), on_grid(life, 'T', {100, 100})}, {.engine = "cuda"});
  EXPECT_EQ(simulation.advance(1000, {.until_extinct = true}), StopReason::extinct);
  EXPECT_EQ(simulation.generation(), 130);
  EXPECT_EQ(simulation.advance(BigInt(1) << 80), StopReason::generations);
}

}  // namespace
}  // namespace lightcone::test
