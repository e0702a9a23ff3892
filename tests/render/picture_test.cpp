#include "render/picture.hpp"

#include <gif_lib.h>
#include <gtest/gtest.h>
#include <png.h>

#include "core/formats/pattern_file.hpp"
#include "lightcone/error.hpp"
#include "tests/support/naive.hpp"
#include "tests/support/scratch_folder.hpp"

namespace lightcone::test {
namespace {

std::string decode_png(const std::filesystem::path& path) {
  png_image image{.version = PNG_IMAGE_VERSION};
  if (png_image_begin_read_from_file(&image, path.c_str()) == 0) return "";
  image.format = PNG_FORMAT_RGB;
  std::string rgb(PNG_IMAGE_SIZE(image), 0);
  png_image_finish_read(&image, nullptr, rgb.data(), 0, nullptr);
  return rgb;
}

struct Film {
  std::string rgb;  // the frames, one after the other
  int hundredths = 0;
};

Film decode_gif(const std::filesystem::path& path) {
  GifFileType* gif = DGifOpenFileName(path.c_str(), nullptr);
  if (gif == nullptr || DGifSlurp(gif) != GIF_OK) return {};
  Film film;
  std::vector<GifColorType> screen(gif->SWidth * gif->SHeight);
  for (int index = 0; index < gif->ImageCount; ++index) {
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(gif, index, &control);
    const GifImageDesc& part = gif->SavedImages[index].ImageDesc;
    for (int i = 0; i < part.Width * part.Height; ++i) {
      const int ink = gif->SavedImages[index].RasterBits[i];
      if (ink == control.TransparentColor) continue;
      screen[(part.Top + i / part.Width) * gif->SWidth + part.Left + i % part.Width] =
          gif->SColorMap->Colors[ink];
    }
    film.rgb.append(reinterpret_cast<const char*>(screen.data()), 3 * screen.size());
    film.hundredths += control.DelayTime;
  }
  DGifCloseFile(gif, nullptr);
  return film;
}

class Picture : public testing::Test {
 protected:
  PictureSummary write(const Pattern& pattern, const char* name) {
    options.type = picture_type_of(name);
    return write_picture(pattern, options, folder / name).value_or(PictureSummary{});
  }

  // In the light theme, where each live pixel has three dark bytes.
  static std::int64_t dark_pixels(std::string_view rgb) {
    return std::ranges::count_if(rgb, [](unsigned char byte) { return byte < 64; }) / 3;
  }

  const ScratchFolder folder;
  PictureOptions options;
};

TEST_F(Picture, APngShowsTheGenerationAskedFor) {
  const Pattern acorn = open_pattern("acorn");
  options = {.generations = 150,
             .framing = {.region = Box{-50, -40, 100, 80}, .zoom = 0},
             .style = {&find_theme("light")}};
  write(acorn, "a.png");
  const std::string rgb = decode_png(folder / "a.png");
  ASSERT_EQ(rgb.size(), 3 * 100 * 80);
  CellMap seen;
  for (int i = 0; i < 100 * 80; ++i) {
    if (dark_pixels(rgb.substr(3 * i, 3)) != 0) seen[{i % 100 - 50, i / 100 - 40}] = 1;
  }
  EXPECT_EQ(seen, naive_advance(to_map(acorn.cells), acorn.rule, 150));
}

TEST_F(Picture, AllTypesShowTheSamePixels) {
  for (const double zoom : {3.0, -1.0}) {
    options = {
        .generations = 29, .frames_per_second = 30, .framing = {.width = 320, .height = 120, .zoom = zoom}};
    const Pattern gun = open_pattern("gosper-gun");
    EXPECT_EQ(write(gun, "a.raw").frames, 30);
    write(gun, "a.gif");
    write(gun, "a.png");
    const std::string raw = folder.read("a.raw");
    const Film film = decode_gif(folder / "a.gif");
    ASSERT_EQ(raw.size(), 30 * 3 * 320 * 120);
    EXPECT_TRUE(film.rgb == raw);
    EXPECT_EQ(film.hundredths, 100);
    EXPECT_NE(folder.read("a.gif").find("NETSCAPE2.0"), std::string::npos);  // which makes it loop
    if (zoom > 0) {
      EXPECT_TRUE(decode_png(folder / "a.png") == raw.substr(raw.size() / 30 * 29));
    }
  }
}

TEST_F(Picture, APngKeepsMoreColoursThanATableHolds) {
  std::string table =
      "@RULE Many\n@TABLE\nn_states:256\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n@COLORS\n";
  CellMap cells;
  for (int state = 1; state < 256; ++state) {
    table += std::to_string(state) + " 200 90 " + std::to_string(state) + "\n";
    cells[{state % 16, state / 16}] = state;
  }
  folder.write("Many.rule", table);
  const Pattern pattern{to_cells(cells, 8), resolve_rule("Many", {.rule_folders = {folder.path()}})};
  for (const char* name : {"a.png", "a.raw", "a.gif"}) write(pattern, name);
  EXPECT_TRUE(decode_png(folder / "a.png") == folder.read("a.raw"));
  EXPECT_EQ(decode_gif(folder / "a.gif").rgb.size(), folder.read("a.raw").size());
}

TEST_F(Picture, AFilmOfAStillLifeLastsItsTime) {
  options = {.generations = 19, .style = {&find_theme("light")}};
  write(open_pattern("block"), "a.gif");
  EXPECT_EQ(decode_gif(folder / "a.gif").hundredths, 100);
}

TEST_F(Picture, APngTooSmallForTrailsIsFramedForItsOwnGeneration) {
  options = {.generations = 56, .framing = {.zoom = -1}};
  const int later = write(open_pattern("glider"), "a.png").width;
  options.generations = 0;
  EXPECT_EQ(later, write(open_pattern("glider"), "a.png").width);
}

TEST_F(Picture, ProgressCoversTheRunUpAndTheSurvey) {
  std::vector<int> percents;
  options = {
      .generations = 300, .skipped = 200, .style = {&find_theme("light")}, .on_progress = [&](int percent) {
        percents.push_back(percent);
      }};
  write(open_pattern("glider"), "a.gif");
  EXPECT_TRUE(std::ranges::is_sorted(percents));
  EXPECT_LE(percents.front(), 50);
  EXPECT_EQ(percents.back(), 100);
}

TEST_F(Picture, AFilmHoldsTheWholeRun) {
  options = {.generations = 205, .step = 10, .style = {&find_theme("light"), false}};
  const PictureSummary made = write(open_pattern("glider"), "a.gif");
  EXPECT_EQ(made.frames, 22);
  EXPECT_EQ(dark_pixels(decode_gif(folder / "a.gif").rgb), 22 * 5 * 16 * 16);
}

TEST_F(Picture, ALateStartKeepsTheTrails) {
  options = {.generations = 40, .framing = {.region = Box{0, 0, 20, 20}, .zoom = 1}};
  write(open_pattern("glider"), "whole.raw");
  options.skipped = 31;
  EXPECT_EQ(write(open_pattern("glider"), "end.raw").frames, 10);
  EXPECT_TRUE(folder.read("whole.raw").ends_with(folder.read("end.raw")));
  options.skipped = 41;
  EXPECT_THROW(write(open_pattern("glider"), "end.raw"), UsageError);
}

TEST_F(Picture, ALongRunTakesLongerSteps) {
  options = {.generations = power_of_two(70), .framing = {.width = 40, .height = 30}};
  EXPECT_EQ(write(open_pattern("glider"), "a.gif").frames, 301);
  EXPECT_THROW(write(open_pattern("glider"), "a.raw"), UsageError);
}

TEST_F(Picture, AStoppedOneLeavesTheOldFile) {
  folder.write("a.gif", "old");
  std::atomic<bool> stop = false;
  options = {.generations = 100, .stop = {&stop}, .on_progress = [&](int percent) { stop = percent > 70; }};
  EXPECT_EQ(write(open_pattern("glider"), "a.gif").frames, 0);
  EXPECT_EQ(folder.read("a.gif"), "old");
  EXPECT_EQ(folder.names(), std::vector<std::string>{"a.gif"});
}

TEST_F(Picture, AFailedWriteIsAnError) {
  for (const PictureType type : {PictureType::png, PictureType::gif, PictureType::raw}) {
    EXPECT_THROW(write_picture(open_pattern("glider"), {.type = type, .generations = 9}, "/dev/full"),
                 InputError);
  }
}

}  // namespace
}  // namespace lightcone::test
