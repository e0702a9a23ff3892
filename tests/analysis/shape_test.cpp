#include <gmock/gmock.h>

#include "core/analysis/objects.hpp"
#include "core/simulation.hpp"
#include "tests/support/naive.hpp"

namespace lightcone::test {
namespace {

ShapeRule shape_rule(const Rule& rule) { return {rule, false, make_engine_setup(rule, {.threads = 1})}; }

Shape shape_of(const CellMap& map) {
  Shape shape;
  for (const auto& [at, state] : map)
    shape.push_back({{at.first, at.second}, static_cast<std::uint8_t>(state)});
  sort_cells(shape);
  return shape;
}

CellMap map_of(const Shape& shape) {
  CellMap map;
  for (const Cell& cell : shape) map[{cell.at.x, cell.at.y}] = cell.state;
  return map;
}

TEST(Shapes, StepAsTheReferenceDoesAcrossBandsAndColumns) {
  for (const char* name : {"B3/S23", "B1/S1", "B013/S012V", "345/3/6", "WireWorld"}) {
    const ShapeRule rule = shape_rule(Rule::parse(name));
    for (const double density : {0.0005, 0.01, 0.4}) {
      CellMap cells = random_cells({-70, -90, 200, 190}, density, 1, rule.rule().states());
      for (int time = 0; time < 3; ++time) {
        const Shape stepped = rule.next(shape_of(cells), time);
        cells = naive_advance(cells, rule.rule(), 1, time);
        EXPECT_TRUE(std::is_sorted(stepped.begin(), stepped.end()));
        EXPECT_TRUE(map_of(stepped) == cells) << name << " " << density << " " << time;
      }
    }
  }
}

TEST(Shapes, AreGroupedByStepsOfTwo) {
  const Shape shape = shape_of(drawn({"O.O..O.....O",  //
                                      "............",  //
                                      "....O....O..",  //
                                      "O...........",  //
                                      "............",  //
                                      "....O....O.."}));
  EXPECT_THAT(group_labels(shape), testing::ElementsAre(0, 0, 0, 1, 0, 1, 2, 3, 4));
}

TEST(Orbits, ThatAreTooLargeToKeepGiveEveryPhaseInAnyOrder) {
  const CellMap one = drawn({"..O....O..", "OO.OOOO.OO", "..O....O.."});
  const auto repeated = [](const CellMap& cells) {
    Shape shape;
    for (std::int64_t copy = 0; copy < 5000; ++copy) {
      for (const Cell& cell : shape_of(cells))
        shape.push_back({cell.at + Point{copy % 70 * 24, copy / 70 * 24}});
    }
    sort_cells(shape);
    return shape;
  };
  const ShapeRule rule = shape_rule(Rule());
  const Orbit orbit = Orbit::find(rule, repeated(one), 1000).value();
  ASSERT_EQ(orbit.period(), 15);
  for (const int time : {14, 3, 5, 6, 1, 22})
    EXPECT_TRUE(orbit.at(time) == repeated(naive_advance(one, Rule(), time))) << time;
}

TEST(Objects, EachEvolveAloneAsInCompany) {
  // The ash of this rule is dense, with many pieces that lean on each other.
  const ShapeRule rule = shape_rule(Rule::parse("B4/S0123"));
  std::size_t objects = 0;
  for (unsigned seed = 0; seed < 8; ++seed) {
    const CellMap ash = naive_advance(random_cells({0, 0, 30, 30}, 0.5, seed), rule.rule(), 100);
    const std::optional<Orbit> orbit = Orbit::find(rule, shape_of(ash), 120);
    if (!orbit) continue;
    CellMap apart;
    for (const Shape& object : split_into_objects(*orbit)) {
      ++objects;
      EXPECT_EQ(naive_advance(map_of(object), rule.rule(), static_cast<int>(orbit->period())),
                map_of(object));
      apart.merge(naive_advance(map_of(object), rule.rule(), 5));
    }
    EXPECT_EQ(apart, naive_advance(ash, rule.rule(), 5));
  }
  EXPECT_GT(objects, 40U);
}

}  // namespace
}  // namespace lightcone::test
