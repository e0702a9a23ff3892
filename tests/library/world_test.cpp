#include <gtest/gtest.h>

#include <lightcone/lightcone.hpp>

#include "tests/support/cell_map.hpp"

namespace lightcone::test {
namespace {

TEST(World, AdvancesAndGivesItsCells) {
  World world = World::parse("bo$2bo$3o!");
  EXPECT_TRUE(world.advance(mpz_class(1) << 102));
  const Region box = world.bounding_box().value();
  EXPECT_EQ(box.x, mpz_class(1) << 100);
  CellMap cells;
  world.for_each_cell(box, [&](std::int64_t x, std::int64_t y, int state) { cells[{x, y}] = state; });
  EXPECT_EQ(cells, drawn({".O.", "..O", "OOO"}));
  EXPECT_THROW(world.for_each_cell({0, 0, box.x, 1}, {}), UsageError);
}

TEST(World, ComesBackFromItsOwnText) {
  World soup = World::soup(40, 30, 0.3, 7, "B36/S23:T50,50");
  soup.advance(10);
  World copy = World::parse(soup.rle());
  EXPECT_EQ(copy.rule(), "B36/S23:T50,50");
  EXPECT_EQ(copy.generation(), 10);
  EXPECT_EQ(copy.rle(), soup.rle());
}

TEST(World, ReportsLimitsAndBadInput) {
  World world = World::open("acorn", "", {.engine = "tiles"});
  EXPECT_FALSE(world.advance(1'000'000'000'000, std::chrono::milliseconds(1)));
  EXPECT_TRUE(world.advance(1, std::chrono::nanoseconds::max()));
  EXPECT_THROW(World::open("no-such-pattern"), InputError);
  EXPECT_THROW(World::open("acorn", "B9"), InputError);
}

}  // namespace
}  // namespace lightcone::test
