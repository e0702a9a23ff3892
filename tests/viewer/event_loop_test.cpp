// Events that xdotool cannot make, through the real loop and panels on SDL's dummy screen.

#include "apps/viewer/event_loop.hpp"

#include <gtest/gtest.h>

#include "tests/support/scratch_folder.hpp"

namespace lightcone::test {
namespace {

// Drops the file on a dialog and quits. Returns whether the file had taken the dialog's place.
bool opens_when_dropped(const std::filesystem::path& path) {
  SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
  Window window("Lightcone", 800, 600, 1);
  Viewer viewer(Universe(open_pattern("glider"), {}), "glider", {}, desktop_of(window));
  viewer.dialog = Dialog::open;
  SDL_Event drop{.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(path.c_str())}};
  SDL_PushEvent(&drop);
  std::function<void()> quit_once_open = [&] {
    if (viewer.name() != "glider" || viewer.notice) return viewer.quit();
    viewer.player.post([&](Universe&) { viewer.player.reply(quit_once_open); });
  };
  quit_once_open();
  run_event_loop(viewer, window);
  return viewer.name() == path.stem() && viewer.frame().population == 4 && viewer.dialog == Dialog::none;
}

TEST(EventLoop, OpensADroppedFile) {
  const ScratchFolder folder;
  const std::filesystem::path path = folder.write("a line.rle", "4o!");
  // In a process of its own, which keeps SDL's state and D-Bus's leaks from the other tests.
  EXPECT_EXIT(std::_Exit(opens_when_dropped(path) ? 0 : 1), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace lightcone::test
