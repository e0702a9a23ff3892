// Every family of rules on every kind of grid, against the naive stepper.

#include <fmt/core.h>

#include "core/kernel/byte_kernel.hpp"
#include "core/kernel/simd/backend.hpp"
#include "tests/engines/engine_cases.hpp"
#include "tests/support/random_table.hpp"

namespace lightcone::test {
namespace {

// No rotation or reflection leaves this one as it is.
const std::string lopsided = "MAPBTIGcPIVq3tGBvMUyeDGAg";

std::vector<std::string> grids_of(std::int64_t width, std::int64_t height) {
  std::vector<std::string> grids;
  for (const char* form : {"T{0},{1}", "P{0},{1}", "T{0}+5,{1}", "T{0},{1}-7", "K{0}*,{1}", "K{0},{1}*",
                           "K{0}*+1,{1}", "K{0},{1}*+1", "C{0},{1}", "S{0}"}) {
    grids.push_back(fmt::format(fmt::runtime(form), width, height));
  }
  return grids;
}

// Advances by each of `steps` in turn, and compares after each.
void expect_exact(const EngineSetup& setup, const Rule& rule, const CellMap& start,
                  const std::vector<int>& steps) {
  std::vector<std::unique_ptr<Engine>> engines;
  for (const std::string_view name : engines_for(rule.topology)) {
    engines.push_back(make_engine(name, setup, to_cells(start, rule.planes())));
  }
  CellMap expected = start;
  int generation = 0;
  for (const int step : steps) {
    expected = naive_advance(expected, rule, step, generation);
    for (const std::unique_ptr<Engine>& engine : engines) {
      Progress progress(step, generation % 2 != 0);
      engine->advance(progress);
      ASSERT_TRUE(to_map(engine->snapshot()) == expected)
          << rule.name() << " on " << engine->name() << ", " << setup.simd->name << ", from generation "
          << generation;
    }
    generation += step;
  }
}

void expect_exact_when_full(const EngineSetup& setup, const Rule& rule, const std::vector<int>& steps) {
  const Rect area = rule.topology.finite() ? rule.topology.bounds() : Rect{-20, -20, 40, 40};
  expect_exact(setup, rule, random_cells(area, 0.35, 9, rule.states()), steps);
}

// Counts the cells of the blocks that it is given.
class MeasuringKernel final : public Kernel {
 public:
  explicit MeasuringKernel(std::shared_ptr<const Kernel> real)
      : Kernel(real->radius(), real->planes()), real_(std::move(real)) {}

  void step(const Block& block, int generations, Pages& scratch) const override {
    cells += block.area.width * block.area.height;
    real_->step(block, generations, scratch);
  }

  mutable std::int64_t cells = 0;

 private:
  std::shared_ptr<const Kernel> real_;
};

TEST(Families, AreExactOnEveryEngineAndInstructionSet) {
  for (const std::string& name :
       std::vector<std::string>{"B368/S245", "B03/S23", "B0123478/S01234678", "B0124-k/S1c25", "B02/S3H",
                                "B2/S34H", "B13/S012V", "B2-a3ij/S12e4-kw", lopsided, "/2/3", "345/2/4",
                                "2/13/21", "12/2-a/256", "LifeHistory", "B2/S34HHistory"}) {
    for (const char* grid : {"", ":T70,45", ":P70,45", ":T0,40"}) {
      const Rule rule = Rule::parse(name + grid);
      for (const std::string_view simd : supported_simd()) {
        expect_exact_when_full(setup_for(rule, 2, simd), rule, {1, 7, 2, 33});
      }
    }
  }
}

TEST(Tables, AreExactOnEveryEngineAndInstructionSet) {
  // From circuits that are unrolled, through those that are not, to tables that are too large for one, and
  // for a diagram.
  const std::vector<Rule> rules{Rule::parse("WireWorld"),
                                Rule::parse("Langtons-Ant"),
                                table_rule(RandomTable(3, "hexagonal", "rotate6", 5, 1).text()),
                                table_rule(RandomTable(6, "vonNeumann", "rotate4reflect", 30, 2).text()),
                                table_rule(RandomTable(256, "oneDimensional", "none", 40, 3).text()),
                                table_rule(RandomTable(9, "Moore", "none", 40, 4).text()),
                                table_rule(RandomTable(40, "Moore", "none", 150, 1).text())};
  for (Rule rule : rules) {
    for (const char* grid : {"T0,0", "P70,45", "K40,33*", "S50"}) {
      rule.topology = Topology::parse(grid);
      for (const std::string_view simd : supported_simd())
        expect_exact_when_full(setup_for(rule, 2, simd), rule, {1, 18});
    }
  }
}

TEST(Grids, AreExactAtAwkwardSizes) {
  for (const Point size : std::vector<Point>{{1, 1}, {2, 3}, {4, 2}, {8, 16}, {17, 9}, {50, 64}, {128, 18}}) {
    for (const std::string& grid : grids_of(size.x, size.y)) {
      for (const std::string& name : std::vector<std::string>{"B3/S23", "B013/S125", "345/2/4", lopsided}) {
        const Rule rule = Rule::parse(fmt::format("{}:{}", name, grid));
        for (const std::string_view simd : {supported_simd().front(), supported_simd().back()}) {
          expect_exact_when_full(setup_for(rule, 1, simd), rule, {1, 2, 19});
        }
      }
    }
  }
}

// A kernel that cannot join seams gets halos across them, as does a grid that is cut into blocks.
TEST(Grids, AreExactThroughHalos) {
  for (const Point size : std::vector<Point>{{3, 2}, {70, 130}}) {
    for (const std::string& grid : grids_of(size.x, size.y)) {
      for (const std::string& name : std::vector<std::string>{"B3/S23", "12/2/3H"}) {
        const Rule rule = Rule::parse(fmt::format("{}:{}", name, grid));
        EngineSetup setup = setup_for(rule, 3);
        setup.kernel = make_byte_kernel(rule, *setup.simd);
        expect_exact_when_full(setup, rule, {3, 70});
      }
    }
  }
  for (const char* name : {"B3/S23:C4200,12", "B2/S34H:K4200,9*", "B3/S23:T4200+999,20", "B3/S23:S600"}) {
    const Rule rule = Rule::parse(name);
    expect_exact_when_full(setup_for(rule, 7), rule, {67});
  }
}

// The grid engine keeps these on their side. The second size is cut into blocks.
TEST(Grids, AreExactWhenTallAndThin) {
  const std::vector<Rule> rules{Rule::parse("B3/S23"), Rule::parse("B02/S3H"), Rule::parse(lopsided + "/4"),
                                table_rule(RandomTable(9, "Moore", "none", 12, 4).text())};
  for (const Point size : std::vector<Point>{{9, 1030}, {4, 4200}}) {
    for (const std::string& grid : grids_of(size.x, size.y)) {
      for (Rule rule : rules) {
        rule.topology = Topology::parse(grid);
        expect_exact_when_full(setup_for(rule, 2), rule, {1, 10});
      }
    }
  }
}

// The edges that are twisted or shifted lie out of reach.
TEST(Grids, AreSteppedOnlyNearCellsThatCrossAPlainEdge) {
  for (const char* grid : {"K8*,900", "K8*,9000", "K900,8*", "T8+3,900", "T9000,8+3"}) {
    const Rule rule = Rule::parse(fmt::format("{}:{}", lopsided, grid));
    const CellMap start = random_cells({-4, -4, 8, 8}, 0.4, 2);
    expect_exact(setup_for(rule), rule, start, {1, 70});

    EngineSetup setup = setup_for(rule);
    const auto kernel = std::make_shared<MeasuringKernel>(setup.kernel);
    setup.kernel = kernel;
    advance(*make_engine("grid", setup, to_cells(start)), 1);
    EXPECT_LE(kernel->cells, 8 * 24) << grid;
  }
}

TEST(Grids, FollowASmallPatternAcrossEachEdge) {
  for (const std::string& grid : grids_of(200, 200)) {
    const Rule rule = Rule::parse("B2/S:" + grid);
    for (const Point corner : std::vector<Point>{{-10, -30}, {-97, 20}, {90, -96}}) {
      expect_exact(setup_for(rule), rule, drawn({"OO", "..", "O."}, corner), {5, 85});
    }
    // This rule has no mirror image, so the engines must change their pace as the cells arrive.
    const Rule hexagonal = Rule::parse("B1/S1H:" + grid);
    for (const Point cell : std::vector<Point>{{-44, -44}, {0, 0}})
      expect_exact(setup_for(hexagonal), hexagonal, drawn({"O"}, cell), {8, 120});
  }
}

TEST(Families, LeaveTheDeadMarksOfHistoryUncounted) {
  const Rule rule = Rule::parse("LifeHistory");
  for (const std::string_view name : engines_for(rule.topology)) {
    const auto engine =
        make_engine(name, setup_for(rule), to_cells(drawn({".O.", "..O", "OOO"}), rule.planes()));
    advance(*engine, 40);
    EXPECT_EQ(engine->population(), 5);
    EXPECT_TRUE(engine->bounding_box() == Box::of({10, 10, 3, 3}));
    EXPECT_GT(to_map(engine->snapshot()).size(), 40);
  }
}

}  // namespace
}  // namespace lightcone::test
