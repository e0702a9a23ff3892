#include "core/pattern/edit.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "tests/support/cell_map.hpp"
#include "tests/support/vast.hpp"

namespace lightcone::test {
namespace {

int any_between(int low, int end) { return *rc::gen::resize(100, rc::gen::inRange(low, end)); }

Rect any_area() {
  return {any_between(-200, 200), any_between(-200, 200), any_between(1, 260), any_between(1, 200)};
}

// A tree that does not line up with any other.
Cells any_cells(unsigned seed) {
  const int planes = any_between(1, 4);
  return to_cells(random_cells(any_area(), 0.03, seed, 1 << planes), planes).moved(any_area().corner());
}

RC_GTEST_PROP(Edit, CropAndClearSplitTheCells, (unsigned seed)) {
  const Cells cells = any_cells(seed);
  const Rect area = any_area();
  CellMap inside;
  CellMap outside;
  for (const auto& [at, state] : to_map(cells))
    (area.contains({at.first, at.second, 1, 1}) ? inside : outside)[at] = state;
  RC_ASSERT(to_map(cropped(cells, Box::of(area))) == inside);
  RC_ASSERT(to_map(cleared(cells, Box::of(area))) == outside);
}

RC_GTEST_PROP(Edit, TheTopPatternWins, (unsigned seed)) {
  const Cells base = any_cells(seed);
  const Cells top = any_cells(seed + 1);
  CellMap expected = to_map(top);
  expected.merge(to_map(base));
  RC_ASSERT(to_map(overlaid(base, top)) == expected);
}

RC_GTEST_PROP(Edit, PaintsAndErases, (unsigned seed)) {
  const Cells cells = any_cells(seed);
  const int state = any_between(0, 3) * 3;
  const Point origin = any_area().corner();
  CellMap expected = to_map(cells);
  std::vector<Point> points;
  for (const auto& [at, ignored] : random_cells(any_area(), 0.1, seed + 1)) {
    points.push_back({at.first, at.second});
    expected[{origin.x + at.first, origin.y + at.second}] = state;
  }
  std::erase_if(expected, [](const auto& cell) { return cell.second == 0; });
  const Cells stroke = dots(points, std::max(state, 1)).moved(origin);
  RC_ASSERT(to_map(state == 0 ? erased(cells, stroke) : overlaid(cells, stroke)) == expected);
}

RC_GTEST_PROP(Edit, TurnsEachCellAboutTheBox, (unsigned seed)) {
  const Cells cells = any_cells(seed);
  const Rect box = any_area();
  const auto turn = static_cast<Turn>(any_between(0, 4));
  const Rect target = turned(Box::of(box), turn).seen_from({});
  CellMap expected;
  for (const auto& [at, state] : to_map(cells)) {
    const Point near{at.first - box.x, at.second - box.y};
    const Point far{box.width - 1 - near.x, box.height - 1 - near.y};
    const std::array<Point, 4> places{{{far.y, near.x}, {near.y, far.x}, {far.x, near.y}, {near.x, far.y}}};
    const Point place = target.corner() + places[static_cast<int>(turn)];
    expected[{place.x, place.y}] = state;
  }
  RC_ASSERT(to_map(turned(cells, Box::of(box), turn)) == expected);
  RC_ASSERT((turned(turned(Box::of(box), turn), turn) == Box::of(box)));
}

RC_GTEST_PROP(Edit, DropsHighStates, (unsigned seed)) {
  const Cells cells = any_cells(seed);
  const int states = any_between(2, 10);
  CellMap expected = to_map(cells);
  std::erase_if(expected, [&](const auto& cell) { return cell.second >= states; });
  const Rule rule = Rule::parse("23/3/" + std::to_string(states));
  RC_ASSERT(to_map(cells_for_rule({cells, Rule::parse("23/3/8")}, rule)) == expected);
}

TEST(Edit, KeepsTheLiveCellsOfAHistoryRule) {
  const CellMap marked{{{0, 0}, 1}, {{1, 0}, 2}, {{2, 0}, 3}, {{3, 0}, 4}, {{4, 0}, 5}, {{5, 0}, 6}};
  const Pattern pattern{to_cells(marked, 3), Rule::parse("LifeHistory")};
  EXPECT_EQ(to_map(cells_for_rule(pattern, Rule())), drawn({"O.O.O"}));
  EXPECT_EQ(to_map(cells_for_rule(pattern, pattern.rule)), marked);
}

RC_GTEST_PROP(Edit, AnUnmarkerFollowsEdits, (unsigned seed)) {
  Cells cells = any_cells(seed);
  Unmarker unmarker;
  for (unsigned edit = 1; edit < 5; ++edit) {
    CellMap live;
    for (const auto& [at, state] : to_map(cells)) {
      if (state % 2 == 1) live[at] = 1;
    }
    RC_ASSERT(to_map(unmarker.live_cells(cells)) == live);
    cells = overlaid(cleared(cells, Box::of(any_area())), any_cells(seed + edit));
  }
}

TEST(Edit, MeasuresWhatTwoTreesDoNotShare) {
  const Cells cells = to_cells(random_cells({0, 0, 256, 256}, 0.1, 1));
  EXPECT_EQ(bytes_apart(cells, cells), 0);
  EXPECT_EQ(bytes_apart(cells, {}), bytes_held(cells));
  const Cells corner = cropped(cells, {0, 0, 128, 128});
  EXPECT_EQ(bytes_apart(cells, corner), bytes_held(cells) - bytes_held(corner));
  EXPECT_EQ(bytes_apart(corner, cells), 0);
}

TEST(Edit, WorksOnVastSharedTrees) {
  const Cells cells = wallpaper(drawn({"OO", "O."}, {3, 5}), 200);
  const BigInt far = power_of_two(150);

  const std::array<Point, 1> point{};
  const Cells dotted = overlaid(cells, dots(point, 1).moved({far, far}));
  EXPECT_EQ(dotted.population(), cells.population() + 1);
  EXPECT_EQ(state_at(dotted, {far, far}), 1);
  EXPECT_EQ(dotted.root()->quadrants()[3], cells.root()->quadrants()[3]);

  const Box box{far + 1, far + 1, far, far};
  const Cells piece = cropped(cells, box);
  EXPECT_EQ(piece.population(), 3 * power_of_two(2 * (150 - leaf_level)));
  EXPECT_EQ(cleared(cells, box).population(), cells.population() - piece.population());

  const Cells both = overlaid(cells, turned(piece, box, Turn::clockwise).moved({17, 23}));
  EXPECT_EQ(both.population(), cells.population() + piece.population());
  EXPECT_LT(bytes_held(both), 1 << 20);
}

}  // namespace
}  // namespace lightcone::test
