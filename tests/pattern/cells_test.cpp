#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/pattern/cells_builder.hpp"
#include "tests/support/cell_map.hpp"

namespace lightcone::test {
namespace {

Rect any_rect(int reach) {
  return {*rc::gen::inRange(-reach, reach), *rc::gen::inRange(-reach, reach), *rc::gen::inRange(1, 2 * reach),
          *rc::gen::inRange(1, reach)};
}

RC_GTEST_PROP(Cells, KeepStatesPopulationAndBox, (unsigned seed)) {
  const int planes = *rc::gen::inRange(1, 4);
  const CellMap map = random_cells(any_rect(150), *rc::gen::element(0.001, 0.05), seed, 1 << planes);
  const Cells cells = to_cells(map, planes);
  RC_ASSERT(to_map(cells) == map);
  RC_ASSERT(cells.population().get_ui() == map.size());
  RC_ASSERT((cells.bounding_box().value_or(Box{}) == Box::of(bounds_of(map))));
}

RC_GTEST_PROP(CellsBuilder, CopiesAnyRegionToAnyOffset, (unsigned seed)) {
  const CellMap map = random_cells({-100, -40, 300, 90}, 0.05, seed);
  const Rect region = any_rect(130);
  const Point offset = any_rect(200).corner();
  CellsBuilder builder;
  to_cells(map).for_each_block({}, region, [&](ConstBitmap bitmap, const Rect& area, Point at) {
    builder.write(bitmap, area, at + offset);
  });
  CellMap expected;
  for (const auto& [at, state] : map) {
    if (region.contains({at.first, at.second, 1, 1}))
      expected[{at.first + offset.x, at.second + offset.y}] = 1;
  }
  RC_ASSERT(to_map(builder.build()) == expected);
}

TEST(CellsBuilder, AddsToTheLeavesThatItHasPacked) {
  CellsBuilder builder(2);
  builder.leaf({1, 1}).set_state({3, 60}, 2);
  builder.pack();
  builder.leaf({1, 1}).set_state({5, 7}, 3);
  builder.leaf({0, 0}).set_state({0, 0}, 1);
  EXPECT_EQ(to_map(builder.build()), (CellMap{{{67, 124}, 2}, {{69, 71}, 3}, {{0, 0}, 1}}));
}

TEST(Cells, KeepOnlyTheOccupiedRowsOfASparseLeaf) {
  const Cells cells = to_cells(drawn({"O", ".", "O"}, {9, 4}));
  EXPECT_EQ(cells.root()->packed_rows().kept, 0b101'0000U);
  EXPECT_TRUE(same_tree(cells, to_cells(drawn({"O", ".", "O"}, {9, 4}))));
  EXPECT_FALSE(same_tree(cells, to_cells(drawn({"O", "O"}, {9, 4}))));
}

TEST(Cells, HoldSharedTreesWiderThan64Bits) {
  NodePtr node = to_cells(drawn({"OO", "O."}, {3, 5})).root();
  for (int level = leaf_level; level < 200; ++level) node = Node::branch({node, node, node, node});
  const Cells cells(node, {-power_of_two(199), 0});
  EXPECT_EQ(cells.population(), 3 * power_of_two(2 * (200 - leaf_level)));
  EXPECT_EQ(cells.bounding_box(),
            (Box{3 - power_of_two(199), 5, power_of_two(200) - 62, power_of_two(200) - 62}));

  std::vector<Point> corners;
  cells.for_each_block({}, {-10, 0, 20, 20},
                       [&](ConstBitmap, const Rect&, Point at) { corners.push_back(at); });
  EXPECT_EQ(corners, (std::vector<Point>{{-10, 0}, {0, 0}}));
}

}  // namespace
}  // namespace lightcone::test
