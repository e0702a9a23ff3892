#include "render/rasteriser.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "tests/support/cell_map.hpp"

namespace lightcone::test {
namespace {

const Theme& plain = find_theme("dark");

std::vector<Colour> draw(const Cells& cells, const Camera& camera, const Style& style,
                         const Rule& rule = Rule()) {
  std::vector<Colour> pixels(static_cast<std::size_t>(camera.width()) * camera.height());
  const Exposure exposure =
      Trails().expose(RegionReader().read(cells, camera.region()), 0, *style.theme, rule);
  rasterise(exposure, rule, camera, style, {pixels.data(), camera.width(), camera.height(), camera.width()});
  return pixels;
}

int lightness(Colour colour) {
  return (3 * channels(colour)[0] + 6 * channels(colour)[1] + channels(colour)[2]) / 10;
}

TEST(Rasteriser, EachPixelShowsTheCellThatAClickWouldHit) {
  const BigPoint far{power_of_two(80), -power_of_two(70)};
  const CellMap map = random_cells({-90, -70, 180, 140}, 0.4, 1);
  for (const double zoom : {0.0, 0.37, 1.0, 2.21, 4.0, 7.0}) {
    Camera camera(160, 120);
    camera.fit({far.x, far.y, 2, 2}, 0);
    camera.zoom_to(zoom, camera.middle());
    const std::vector<Colour> pixels = draw(to_cells(map).moved(far), camera, {&plain, false});
    for (int i = 0; i < 160 * 120; ++i) {
      const auto [y, x] = std::div(i, 160);
      const BigPoint cell = camera.cell_at({x + 0.5, y + 0.5}) - far;
      ASSERT_EQ(pixels[i], map.contains({cell.x.get_si(), cell.y.get_si()}) ? plain.live : plain.background)
          << zoom;
    }
  }
}

TEST(Rasteriser, ALoneCellIsPlainAtEveryZoomInEveryTheme) {
  const Cells cell = to_cells(drawn({"O"}, {11, 5}));
  for (const Theme& theme : themes()) {
    for (int tenths = 0; tenths < 1500; tenths += 7) {
      Camera camera(64, 48);
      camera.zoom_to(-tenths / 10.0, camera.middle());
      int contrast = 0;
      for (const Colour colour : draw(cell, camera, {&theme})) {
        contrast = std::max(contrast, std::abs(lightness(colour) - lightness(theme.background)));
      }
      ASSERT_GT(contrast, 55) << theme.name << " at " << camera.zoom();
    }
  }
}

TEST(Rasteriser, GridLinesPartOnlyLargeCells) {
  const Cells block = to_cells(drawn({"OO", "OO"}));
  Camera camera(64, 48);
  for (const auto& [size, lit] : {std::pair{4, 4 * 16}, {8, 4 * 49}}) {
    camera.zoom_to(std::log2(size), camera.middle());
    EXPECT_EQ(std::ranges::count(draw(block, camera, {&plain, true}), plain.live), lit);
  }
}

TEST(Rasteriser, WallsAreSolidAndJoinedEdgesDashed) {
  const auto edge_pixels = [](const char* rule) {
    return std::ranges::count(draw({}, Camera(128, 96), {&plain}, Rule::parse(rule)), plain.accent);
  };
  EXPECT_EQ(edge_pixels("B3/S23"), 0);
  EXPECT_EQ(edge_pixels("B3/S23:P60,32"), 64 * 36 - 60 * 32);
  for (const char* rule : {"Life:T60,32", "Life:T60+3,32", "Life:K60*,32", "Life:C60,32", "Life:S46"}) {
    EXPECT_NEAR(edge_pixels(rule), (64 * 36 - 60 * 32) / 2.0, 8) << rule;
  }
  EXPECT_EQ(edge_pixels("B3/S23:P0,32"), 4 * 128);
  EXPECT_EQ(edge_pixels("B3/S23:P1000000,1000000"), 0);
}

TEST(Themes, TellStatesApart) {
  for (const Theme& theme : themes()) {
    for (const char* name : {"Life", "/2/3", "345/2/12", "LifeHistory"}) {
      const Rule rule = Rule::parse(name);
      const Palette palette = make_palette(theme, rule, Shown::states);
      EXPECT_EQ(std::set(palette.begin(), palette.end()).size(), rule.states()) << theme.name << name;
    }
  }
}

TEST(Trails, CountAgeAndFadeAcrossAPan) {
  Trails trails;
  const auto expose = [&](std::string_view row, int generation, std::int64_t left) {
    const CellImage image = RegionReader().read(to_cells(drawn({row})), {{left, 0}, 0, 4, 1});
    return trails.expose(image, generation, find_theme("aurora"), Rule()).image.pixels;
  };
  using Ages = std::vector<std::uint8_t>;
  EXPECT_EQ(expose(".OO.O", 0, 0), (Ages{0, newborn, newborn, 0}));
  EXPECT_EQ(expose(".O.OO", 1, 0), (Ages{0, newborn + 1, just_died, newborn}));
  EXPECT_EQ(expose(".O.OO", 1, 1), (Ages{newborn + 1, just_died, newborn, newborn + 1}));
  EXPECT_EQ(expose(".O.OO", 2, 1), (Ages{newborn + 2, just_died - 1, newborn + 1, newborn + 2}));
  EXPECT_EQ(expose(".O.OO", 1, 1), (Ages{newborn, 0, newborn, newborn}));
}

}  // namespace
}  // namespace lightcone::test
