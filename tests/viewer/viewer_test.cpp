// The tables of tools, playback and commands, with the real player's thread and no window.

#include "apps/viewer/viewer.hpp"

#include <gmock/gmock.h>

#include <latch>
#include <set>

#include "apps/viewer/commands.hpp"
#include "tests/support/naive.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/viewer/patience.hpp"

namespace lightcone::test {
namespace {

using testing::HasSubstr;
using Event = Editor::Event;

const CellMap glider = drawn({".O.", "..O", "OOO"});

class Viewing : public testing::Test {
 protected:
  void wait_until(const std::function<bool()>& condition) {
    ASSERT_TRUE(eventually([&] {
      viewer.update(Clock::now());
      return viewer.player.caught_up() && condition();
    }));
  }
  void settle() {
    wait_until([&] { return !viewer.playback.travelling() && !viewer.view.animating(); });
  }

  void press(std::initializer_list<const char*> keys) {
    for (const char* key : keys) ASSERT_TRUE(viewer.press(key)) << key;
    settle();
  }

  void point(Event event, Point cell) {
    const Rect pixels = viewer.view.camera().pixels_of({cell.x, cell.y, 1, 1});
    viewer.editor.send(event, {static_cast<double>(pixels.x), static_cast<double>(pixels.y)});
  }
  void drag(Point from, Point to) {
    point(Event::press, from);
    point(Event::move, to);
    point(Event::release, to);
    settle();
  }

  CellMap cells() {
    CellMap map;
    viewer.player.post([&](Universe& universe) { map = to_map(universe.pattern().cells); });
    settle();
    return map;
  }
  const BigInt& generation() const { return viewer.frame().generation; }
  std::string error() const { return viewer.notice && viewer.notice->is_error ? viewer.notice->text : ""; }

  const ScratchFolder folder;
  std::string clipboard;
  Viewer viewer{
      Universe({to_cells(glider)}, {}),
      "glider",
      {},
      {[] {}, [this] { return clipboard; }, [this](const std::string& text) { clipboard = text; }, [] {}}};
};

TEST_F(Viewing, F6AnalysesThePresentGeneration) {
  press({"Space", "F6"});
  wait_until([&] { return viewer.analyst.findings() != nullptr; });
  EXPECT_THAT(
      *viewer.analyst.findings(),
      testing::IsSupersetOf(Description{{"generation", "1"}, {"kind", "spaceship"}, {"name", "glider"}}));
  press({"F6"});
  EXPECT_FALSE(viewer.visible.analysis);
}

TEST(BackgroundJob, StartsWithoutWaitingForCancelledWork) {
  std::latch both_started(1);
  std::atomic<bool> first_was_cancelled = false;
  BackgroundJob<bool> job([] {});
  job.start([&](const StopCondition& stop) {
    both_started.wait();
    return first_was_cancelled = stop.met();
  });
  job.start([&](const StopCondition& stop) { return first_was_cancelled && !stop.met(); });
  both_started.count_down();
  std::optional<bool> in_order;
  ASSERT_TRUE(eventually([&] { return (in_order = job.collect()).has_value(); }));
  EXPECT_EQ(in_order, true);
}

TEST_F(Viewing, SaysSoWhileAJobTakesLong) {
  std::latch seen(1);
  viewer.player.post([&](Universe&) { seen.wait(); });
  EXPECT_TRUE(viewer.update(viewer.next_update()));
  EXPECT_TRUE(viewer.kept_waiting());
  seen.count_down();
  settle();
  EXPECT_FALSE(viewer.kept_waiting());
}

TEST(Commands, NoKeyHasTwoMeanings) {
  std::set<std::string_view> seen;
  for (const Command& command : commands()) {
    for (const std::string_view key : command.keys)
      EXPECT_TRUE(key.empty() || seen.insert(key).second) << key;
  }
}

TEST_F(Viewing, QuickKeysAllCount) {
  press({"Space", "Space", "Space", "B", "Space", "Backspace", "Space"});
  EXPECT_EQ(cells(), naive_advance(glider, Rule(), 3));
  press({"+", "+", "+", "+", "Tab"});
  EXPECT_EQ(generation(), 3 + 8);
  press({"R", "B"});
  EXPECT_EQ(generation(), 0);
  EXPECT_EQ(viewer.title(), "glider - generation 0 - Lightcone");
}

TEST_F(Viewing, RunsUntilPausedAndHoldsStillForAStroke) {
  press({"Enter"});
  wait_until([&] { return generation() > 2; });
  point(Event::press, {-20, -20});
  EXPECT_EQ(viewer.playback.mode(), Playback::Mode::held_running);
  settle();
  const BigInt held_at = generation();
  point(Event::move, {-18, -20});
  point(Event::release, {-18, -20});
  wait_until([&] { return generation() > held_at + 1; });
  press({"Space"});
  EXPECT_FALSE(viewer.playback.running());
  EXPECT_EQ(viewer.frame().edits, std::vector{held_at});
  EXPECT_EQ(viewer.frame().population, 5 + 3);
}

TEST_F(Viewing, FlatOutSpeedsUpExponentiallyAndFollows) {
  viewer.open_builtin("gosper-gun");
  press({"T", "M", "Enter"});
  wait_until([&] { return generation() > power_of_two(70); });
  press({"Enter"});
  const Camera& camera = viewer.view.camera();
  EXPECT_TRUE((Rect{0, 0, camera.width(), camera.height()}.contains(
      camera.pixels_of(viewer.frame().box.value_or(Box{})))));
  const BigInt before = generation();
  press({"B"});
  EXPECT_EQ(generation(), before - 1);
}

TEST_F(Viewing, PausesWhenAllHaveDied) {
  viewer.open_builtin("diehard");
  press({"M", "Enter"});
  wait_until([&] { return !viewer.playback.running(); });
  EXPECT_EQ(viewer.frame().population, 0);
}

TEST_F(Viewing, ScrubsAndSpringsBackOnEscape) {
  viewer.playback.go_to(100);
  settle();
  viewer.scrubber.send(Scrubber::Event::press, 0.9);
  viewer.scrubber.send(Scrubber::Event::move, 0.25);
  EXPECT_EQ(cells(), naive_advance(glider, Rule(), 25));
  press({"Escape"});
  viewer.scrubber.send(Scrubber::Event::move, 0.5);
  settle();
  EXPECT_EQ(generation(), 100);
}

TEST_F(Viewing, AStrokeIsOneStepOfUndo) {
  press({"Ctrl+N"});
  drag({0, 0}, {4, 2});
  const CellMap line = drawn({"O....", ".OO..", "...OO"});
  EXPECT_EQ(cells(), line);
  drag({1, 1}, {9, 1});  // from a live cell, so it rubs out
  EXPECT_EQ(cells(), drawn({"O....", ".....", "...OO"}));
  press({"Ctrl+Z"});
  EXPECT_EQ(cells(), line);
  point(Event::press, {7, 7});
  press({"Escape"});
  EXPECT_EQ(cells(), line);
  press({"Ctrl+Z"});
  EXPECT_FALSE(viewer.frame().unsaved);
  press({"Ctrl+Y", "F3"});
  drag({9, 2}, {0, 2});
  EXPECT_EQ(cells(), drawn({"O..", ".OO"}));
}

TEST_F(Viewing, DrawsWithTheChosenStateWithinTheGrid) {
  press({"Ctrl+N"});
  viewer.set_rule("345/2/4:P4,4");
  settle();
  viewer.editor.pen = 3;
  drag({0, 0}, {9, 0});
  EXPECT_EQ(cells(), (CellMap{{{0, 0}, 3}, {{1, 0}, 3}}));
}

TEST_F(Viewing, SelectsMovesAndTurns) {
  press({"F4"});
  drag({2, 2}, {0, 0});
  EXPECT_EQ(viewer.editor.selection(), (Box{0, 0, 3, 3}));
  drag({1, 1}, {11, -4});
  EXPECT_EQ(cells(), drawn({".O.", "..O", "OOO"}, {10, -5}));
  press({">"});
  EXPECT_EQ(cells(), drawn({"O..", "O.O", "OO."}, {10, -5}));
  press({"X"});
  EXPECT_EQ(cells(), drawn({"..O", "O.O", ".OO"}, {10, -5}));
  drag({-5, -5}, {-5, -5});
  EXPECT_FALSE(viewer.editor.selection());
}

TEST_F(Viewing, CarriedCellsShowButChangeNothingUntilTheyArePutDown) {
  const auto shows = [&](Point cell) {
    const CellImage& image = viewer.frame().exposure.image;
    const Rect at = Box{cell.x, cell.y, 1, 1}.seen_from(image.region.corner);
    return image.row(at.y)[at.x] != 0;
  };
  press({"Ctrl+A"});
  drag({1, 1}, {1, 1});
  EXPECT_FALSE(viewer.frame().can_undo);
  point(Event::press, {1, 1});
  point(Event::move, {11, 1});
  press({"Shift+X"});
  EXPECT_EQ(cells(), glider);
  EXPECT_TRUE(shows({10, 0}));
  EXPECT_FALSE(shows({1, 0}));
  point(Event::release, {11, 1});
  EXPECT_EQ(cells(), drawn({"OOO", "..O", ".O."}, {10, 0}));
}

TEST_F(Viewing, CutsAndPastesThroughTheClipboard) {
  press({"Ctrl+A", "Ctrl+X"});
  EXPECT_EQ(clipboard, "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
  EXPECT_EQ(cells(), CellMap());
  clipboard = "#Life 1.06\n0 0\n1 0\n2 0\n";
  press({"Ctrl+V", "<"});
  point(Event::move, {6, 6});
  point(Event::press, {8, 9});
  EXPECT_EQ(cells(), drawn({"O", "O", "O"}, {8, 8}));
  press({"Ctrl+V", "Escape"});
  EXPECT_EQ(viewer.frame().population, 3);
}

TEST_F(Viewing, FindsTheRuleTableBesideThePattern) {
  folder.write("Still.rule",
               "@RULE Still\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"
               "@COLORS\n1 255 255 255\n2 90 20 30\n");
  viewer.open(folder.write("pair.rle", "x = 2, y = 1, rule = Still\nAB!"));
  press({"Ctrl+A", "Ctrl+X"});
  press({"Ctrl+V"});
  drag({0, 0}, {0, 0});
  EXPECT_EQ(error(), "");
  EXPECT_EQ(viewer.frame().population, 2);
  const Theme& light = find_theme("light");
  const Palette palette = make_palette(light, viewer.frame().rule, Shown::states);
  EXPECT_EQ(palette[1], light.old);
  EXPECT_EQ(palette[2], 0x5A141E);
}

TEST_F(Viewing, ACutTooLargeForTheClipboardKeepsItsCells) {
  viewer.open_soup({4800, 4800});
  settle();
  const BigInt population = viewer.frame().population;
  press({"Ctrl+A", "Ctrl+X"});
  EXPECT_THAT(error(), HasSubstr("too much for the clipboard"));
  EXPECT_EQ(viewer.frame().population, population);
}

TEST_F(Viewing, BadInputShowsItsErrorAndChangesNothing) {
  const auto expect_refusal = [&](const char* words) {
    EXPECT_EQ(cells(), glider);
    EXPECT_THAT(error(), HasSubstr(words));
    EXPECT_EQ(viewer.title(), "glider - generation 0 - Lightcone");
    EXPECT_EQ(viewer.editor.state(), Editor::State::idle);
  };
  clipboard = "<html><body>Not found</body></html>";
  press({"Ctrl+V"});
  expect_refusal("the clipboard");
  clipboard = "x = 2, y = 1, rule = /2/3\nAB!";
  press({"Ctrl+V"});
  expect_refusal("Open clipboard");
  viewer.open(folder / "missing.rle");
  settle();
  expect_refusal("missing.rle");
  viewer.set_rule("B9/S99");
  expect_refusal("B9/S99");
  viewer.save_as(folder / "no/such/folder.rle");
  expect_refusal("cannot write");
}

TEST_F(Viewing, AsksBeforeDrawingIsLost) {
  drag({9, 9}, {9, 9});
  clipboard = "3o!";
  for (const char* key : {"Ctrl+N", "Ctrl+Q", "Ctrl+Shift+O"}) {
    press({key});
    EXPECT_EQ(viewer.dialog, Dialog::unsaved) << key;
    viewer.cancel_dialog();
  }
  // The lone cell has died by the next generation, so saving that one does not save the drawing.
  press({"Space"});
  viewer.save_as(folder / "later.rle");
  press({"Ctrl+Q"});
  viewer.save_as(folder / "no/such/folder.rle");
  settle();
  EXPECT_FALSE(viewer.finished());

  viewer.quit();
  settle();
  viewer.save_as(folder / "drawing.rle");
  settle();
  EXPECT_TRUE(viewer.finished());
  EXPECT_EQ(load_pattern(folder / "later.rle").cells.population(), 5);
  EXPECT_EQ(load_pattern(folder / "drawing.rle").cells.population(), 6);
}

TEST_F(Viewing, ZoomGlidesToANotchAboutThePointer) {
  const Pixel pointer{100.5, 50.5};
  const BigPoint cell = viewer.view.camera().cell_at(pointer);
  viewer.view.zoom(-2, pointer);
  settle();
  EXPECT_EQ(viewer.view.camera().zoom(), 3);
  EXPECT_EQ(viewer.view.camera().cell_at(pointer), cell);
  EXPECT_EQ(viewer.next_update(), Clock::time_point::max());
}

}  // namespace
}  // namespace lightcone::test
