#include "core/pattern/soup.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "core/pattern/soup_bits.hpp"
#include "lightcone/error.hpp"
#include "tests/support/cell_map.hpp"

namespace lightcone::test {
namespace {

// Users rely on a seed giving the same cells in every release. These values may never change.
TEST(Soup, IsPinned) {
  EXPECT_EQ(SoupBits(1, 0.5).word(0, 0), 0xA0B8E98254E190CCU);
  EXPECT_EQ(SoupBits(1, 0.5).word(255, 16383), 0xC8C1878CE2FC6329U);
  EXPECT_EQ(SoupBits(UINT64_MAX, 0.37).word(3, 2), 0xEE25464610A80182U);
  EXPECT_EQ(make_soup({1000, 700, 0.1, 42}, {}).cells.population(), 69779);
}

TEST(Soup, HasTheDensityAskedFor) {
  for (const double density : {0.0, 0.001, 0.3, 0.5, 0.999, 1.0}) {
    const double population = make_soup({1000, 1000, density, 5}, {}).cells.population().get_d();
    EXPECT_NEAR(population, density * 1e6, 4 * std::sqrt(1e6 * density * (1 - density))) << density;
  }
}

TEST(Soup, IsTheTopLeftOfALargerOne) {
  CellMap corner = to_map(make_soup({200, 130, 0.3, 9}, {}).cells);
  std::erase_if(corner, [](const auto& cell) { return cell.first.first >= 70 || cell.first.second >= 65; });
  EXPECT_EQ(to_map(make_soup({70, 65, 0.3, 9}, {}).cells), corner);
}

TEST(Soup, IsCentredOnABoundedGrid) {
  EXPECT_EQ(make_soup({5, 4, 1}, Rule::parse("B3/S23:T20,20")).cells.bounding_box(), (Box{-2, -2, 5, 4}));
  EXPECT_EQ(make_soup({5, 4, 1}, {}).cells.bounding_box(), (Box{0, 0, 5, 4}));
}

TEST(Soup, RefusesWhatCannotBeMade) {
  EXPECT_THROW(make_soup({0, 5}, {}), UsageError);
  EXPECT_THROW(make_soup({5, 5, 1.5}, {}), UsageError);
  EXPECT_THROW(make_soup({21, 5}, Rule::parse("B3/S23:T20,20")), InputError);
  EXPECT_THROW(make_soup({INT64_MAX, INT64_MAX}, {}), InputError);
}

}  // namespace
}  // namespace lightcone::test
