#include "core/pattern/region.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "core/simulation.hpp"
#include "tests/support/vast.hpp"

namespace lightcone::test {
namespace {

std::vector<std::uint8_t> expected_pixels(const CellMap& map, const PixelRegion& region) {
  std::vector<int> sums(static_cast<std::size_t>(region.width) * region.height);
  for (const auto& [at, state] : map) {
    const std::int64_t x = (at.first - region.corner.x.get_si()) >> region.scale;
    const std::int64_t y = (at.second - region.corner.y.get_si()) >> region.scale;
    if (x >= 0 && y >= 0 && x < region.width && y < region.height)
      sums[y * region.width + x] += region.scale == 0 ? state : 1;
  }
  std::vector<std::uint8_t> pixels;
  pixels.reserve(sums.size());
  for (const int sum : sums) {
    const float share = std::ldexp(static_cast<float>(sum), -2 * region.scale);
    pixels.push_back(region.scale == 0 ? sum : static_cast<int>(std::ceil(255 * std::sqrt(share))));
  }
  return pixels;
}

// Cuts off the cells' left and bottom.
PixelRegion region_at(int scale) {
  const std::int64_t side = std::int64_t{1} << scale;
  return {Point{floor_div(-333, side) * side, floor_div(-170, side) * side}, scale, (900 >> scale) + 1,
          (290 >> scale) + 1};
}

TEST(PixelRegion, EnginesGiveExactShadesAtEveryScale) {
  RegionReader reader;
  for (const char* rule : {"B3/S23:T1001,301", "B3/S23:T1024,512"}) {
    const CellMap map = random_cells({-500, -150, 1001, 301}, 0.1, 7);
    for (const char* engine : {"grid", "tiles"}) {
      Simulation simulation(Pattern{to_cells(map), Rule::parse(rule)}, {.engine = engine});
      for (int scale = 0; scale <= 11; ++scale) {
        EXPECT_EQ(reader.read(simulation.engine(), region_at(scale), simulation.workers()).pixels,
                  expected_pixels(map, region_at(scale)))
            << engine << " on " << rule << " at scale " << scale;
      }
    }
  }
}

TEST(PixelRegion, FullCellsAreTheBrightestShadeOnEveryThread) {
  const Cells full = wallpaper(random_cells(leaf_area, 1, 1), 12).moved({-2048, -2048});
  Simulation simulation(Pattern{full, Rule::parse("B3/S23:T4096,4096")}, {.engine = "grid", .threads = 3});
  for (int scale = 1; scale <= 8; ++scale) {
    const PixelRegion region{{-2048, -2048}, scale, 4096 >> scale, 4096 >> scale};
    const CellImage image = RegionReader().read(simulation.engine(), region, simulation.workers());
    EXPECT_EQ(image.pixels, std::vector<std::uint8_t>(image.pixels.size(), 255)) << scale;
  }
}

TEST(PixelRegion, TreesGiveStatesAndShades) {
  const CellMap map = random_cells({0, 0, 700, 300}, 0.1, 3, 8);
  RegionReader reader;
  for (int scale = 0; scale <= 12; ++scale) {
    EXPECT_EQ(reader.read(to_cells(map, 3), region_at(scale)).pixels, expected_pixels(map, region_at(scale)))
        << scale;
  }
}

TEST(PixelRegion, RepeatedNodesLookLikeTheirCells) {
  const Cells cells = wallpaper(random_cells(leaf_area, 0.05, 5), 10).moved({-512, -256});
  const CellMap map = to_map(cells);
  for (int scale = 1; scale <= 8; ++scale) {
    EXPECT_EQ(RegionReader().read(cells, region_at(scale)).pixels, expected_pixels(map, region_at(scale)))
        << scale;
  }
}

TEST(PixelRegion, NeverLosesALoneCell) {
  const Cells cell = to_cells(drawn({"O"}, {37, 11})).moved({power_of_two(90) + 5, -3});
  for (const int scale : {0, 1, 3, 6, 7, 30, 64, 89, 200, 2000}) {
    const BigPoint pixel{((power_of_two(90) + 42) >> scale) - 2, (BigInt(8) >> scale) - 2};
    const CellImage image = RegionReader().read(cell, {{pixel.x << scale, pixel.y << scale}, scale, 5, 5});
    EXPECT_EQ(std::count(image.pixels.begin(), image.pixels.end(), 0), 24) << scale;
  }
}

TEST(PixelRegion, ShadesPopulationsPast64Bits) {
  const Cells cells = wallpaper(random_cells({0, 0, 32, 32}, 1, 1), 200);
  const CellImage image = RegionReader().read(cells, {{}, 195, 33, 1});
  EXPECT_EQ(image.pixels[31], 128);
  EXPECT_EQ(image.pixels[32], 0);
}

}  // namespace
}  // namespace lightcone::test
