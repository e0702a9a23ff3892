// Every engine, instruction set and thread count against the naive stepper.

#include <fmt/core.h>

#include <random>

#include "core/kernel/byte_kernel.hpp"
#include "tests/engines/engine_cases.hpp"

namespace lightcone::test {
namespace {

// Advances by each of `steps` in turn, and compares after each.
void expect_exact(const std::string& rule_name, const CellMap& start, const std::vector<int>& steps,
                  const std::vector<int>& thread_counts = {1}) {
  const Rule rule = Rule::parse(rule_name);
  std::vector<CellMap> expected;
  expected.reserve(steps.size());
  for (const int step : steps)
    expected.push_back(naive_advance(expected.empty() ? start : expected.back(), rule, step));
  const Cells cells = to_cells(start, rule.planes());
  for (const std::string_view name : engines_for(rule.topology)) {
    for (const std::string_view simd : supported_simd()) {
      for (const int threads : thread_counts) {
        SCOPED_TRACE(fmt::format("{} on {} with {} threads, {}", name, simd, threads, rule_name));
        const auto engine = make_engine(name, setup_for(rule, threads, simd), cells);
        for (std::size_t i = 0; i < steps.size(); ++i) {
          advance(*engine, steps[i]);
          expect_holds(*engine, expected[i]);
        }
      }
    }
  }
}

void expect_exact_on_full_grids(const char* rule, Point size, double density, const std::vector<int>& steps,
                                const std::vector<int>& thread_counts = {1}) {
  for (const char kind : {'T', 'P'}) {
    const std::string name = fmt::format("{}:{}{},{}", rule, kind, size.x, size.y);
    expect_exact(name, random_cells(Rule::parse(name).topology.bounds(), density, size.x + size.y), steps,
                 thread_counts);
  }
}

TEST(Engines, AreExactOnSmallAwkwardGrids) {
  for (const Point size : std::vector<Point>{{1, 1},
                                             {1, 7},
                                             {2, 2},
                                             {3, 3},
                                             {9, 1},
                                             {5, 50},
                                             {47, 48},
                                             {49, 55},
                                             {56, 57},
                                             {64, 65},
                                             {97, 103}}) {
    expect_exact_on_full_grids("B3/S23", size, 0.4, {0, 1, 2, 8, 19, 70});
    expect_exact_on_full_grids("B1357/S02468", size, 0.1, {3, 21});
  }
}

TEST(Engines, AreExactWhereGridsAreCutForThreads) {
  expect_exact_on_full_grids("B3/S23", {1021, 777}, 0.2, {67}, {2, 5});
  expect_exact_on_full_grids("B3/S23", {8200, 9}, 0.3, {1, 69}, {1, 3});
  expect_exact_on_full_grids("B36/S23", {4099, 131}, 0.2, {66}, {4});
}

TEST(Engines, AreExactOnTallThinGrids) {
  expect_exact_on_full_grids("B3/S23", {9, 4500}, 0.3, {0, 1, 69}, {1, 3});
  expect_exact_on_full_grids("B36/S23", {70, 1025}, 0.3, {0, 20});
  expect_exact("B3/S23:T130,1100", random_cells({40, 520, 25, 30}, 0.4, 7), {0, 100});
}

TEST(Engines, FollowASmallPatternAcrossTheEdgesOfALargeGrid) {
  for (const char* grid : {"T300,201", "P300,201"}) {
    for (const Point corner : std::vector<Point>{{-150, -100}, {125, 76}, {-20, -95}, {60, 0}}) {
      expect_exact(fmt::format("B3/S23:{}", grid), random_cells({corner.x, corner.y, 25, 25}, 0.4, 7),
                   {100, 33});
    }
    expect_exact(fmt::format("B2/S:{}", grid), drawn({"OO", "..", "O."}, {80, 30}), {64, 1, 130});
  }
}

TEST(Engines, AreExactOnThePlaneAndOnTubes) {
  for (const char* grid : {"", ":T0,37", ":T50,0", ":P0,37", ":P50,0"}) {
    expect_exact(fmt::format("B3/S23{}", grid), random_cells({-25, -18, 50, 37}, 0.4, 3),
                 {1, 1, 5, 100, 11, 11, 96});
    expect_exact(fmt::format("B1/S1{}", grid), drawn({"O"}), {8, 8, 60});
  }
  expect_exact("B3/S23", random_cells({-400, -333, 801, 700}, 0.2, 4), {45}, {2, 5});
}

// Tiles come and go round sparse cells, and each new step count changes the stride.
TEST(Engines, AreExactWhenSparsePatternsTakeStepsOfChangingLength) {
  std::mt19937 random(3);
  for (const char* rule : {"B3/S23", "B3/S23:T260,200", "B3/S23:P260,200"}) {
    std::vector<int> steps(30);
    for (int& step : steps) step = 1 + static_cast<int>(random() % 40);
    expect_exact(rule, random_cells({-130, -100, 260, 200}, 0.06, random()), steps);
  }
}

TEST(Engines, AreExactForRandomRulesAndSteps) {
  std::mt19937 random(11);
  for (int trial = 0; trial < 40; ++trial) {
    Rule rule{BirthSurvival{static_cast<std::uint16_t>(random() & 0x1FE),
                            static_cast<std::uint16_t>(random() & 0x1FF)}};
    if (trial % 3 != 0) {
      rule.topology = {trial % 3 == 1 ? Topology::Kind::torus : Topology::Kind::plane,
                       20 + static_cast<int>(random() % 100), 20 + static_cast<int>(random() % 100)};
    }
    const int step = 1 + static_cast<int>(random() % 20);
    expect_exact(rule.name(), random_cells({-10, -10, 20, 20}, 0.3, trial), {step, step, step, 17});
  }
}

// Five states, a radius of 2 and no symmetry: nothing that an engine could assume of a rule holds.
int lopsided_rule(int centre, int far_west, int north_east, int far_south) {
  return centre == 4 ? 0 : (centre + far_west + 2 * north_east * far_south + 3 * far_south + north_east) % 5;
}

class LopsidedKernel final : public ByteKernel {
 public:
  LopsidedKernel() : ByteKernel(2, 3) {}

 private:
  void step_row(const std::uint8_t* cells, std::int64_t stride, std::uint8_t* next,
                std::int64_t width) const override {
    for (std::int64_t x = 0; x < width; ++x) {
      next[x] = static_cast<std::uint8_t>(
          lopsided_rule(cells[x], cells[x - 2], cells[x - stride + 1], cells[x + 2 * stride]));
    }
  }
};

TEST(Engines, WorkThroughTheKernelInterfaceAlone) {
  const NaiveRule naive{
      2, [](const Around& at) { return lopsided_rule(at(0, 0), at(-2, 0), at(1, -1), at(0, 2)); }};
  for (const char* grid : {"T0,0", "T1,1", "T101,53", "P101,53", "T600,400", "P4200,20"}) {
    EngineSetup setup = setup_for({}, 3);
    setup.topology = Topology::parse(grid);
    setup.kernel = std::make_shared<LopsidedKernel>();
    const Rect filled = setup.topology.finite() ? setup.topology.bounds() : Rect{0, 0, 40, 40};
    const CellMap start = random_cells(filled, 0.01, 5, 5);
    const CellMap expected = naive_advance(start, naive, setup.topology, 37);
    for (const std::string_view name : engines_for(setup.topology)) {
      SCOPED_TRACE(fmt::format("{} on {}", name, grid));
      const auto engine = make_engine(name, setup, to_cells(start, 3));
      advance(*engine, 37);
      expect_holds(*engine, expected);
    }
  }
}

}  // namespace
}  // namespace lightcone::test
