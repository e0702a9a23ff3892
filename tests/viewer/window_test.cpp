// The real program on a virtual screen, with real key and mouse events from xdotool. The outcome
// is read from the window's title, the clipboard and saved files.

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <optional>

#include "core/formats/pattern_file.hpp"
#include "tests/support/naive.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/viewer/patience.hpp"

namespace lightcone::test {
namespace {

// A line for the shell, which lasts no longer than this object.
class Process {
 public:
  explicit Process(const std::string& line) {
    const std::array<const char*, 4> argv{"sh", "-c", line.c_str(), nullptr};
    if (posix_spawnp(&id_, "sh", nullptr, nullptr, const_cast<char**>(argv.data()), environ) != 0)
      status_ = -1;
  }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() {
    // The viewer answers SIGTERM with a question, where there is unsaved drawing.
    if (!status()) kill(id_, gently ? SIGTERM : SIGKILL);
    status(0);
  }

  std::optional<int> status(int flags = WNOHANG) {
    if (int raw = 0; !status_ && waitpid(id_, &raw, flags) == id_)
      status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : -1;
    return status_;
  }

  bool gently = false;

 private:
  pid_t id_ = 0;
  std::optional<int> status_;
};

class RealWindow : public testing::Test {
 protected:
  void SetUp() override {
    server_.gently = true;
    ASSERT_TRUE(eventually([&] { return read_file(display_file_).ends_with('\n') || server_.status(); }));
    ASSERT_FALSE(server_.status()) << "Xvfb did not start";
  }

  std::string on_screen(const std::string& line) const {
    return fmt::format("cd '{}' && export DISPLAY=:$(cat display) SDL_VIDEODRIVER=x11 && {}",
                       folder.path().string(), line);
  }

  std::string shell(const std::string& line) const {
    Process(on_screen(line + " > answer 2> /dev/null")).status(0);
    return folder.read("answer");
  }

  void open(const std::string& arguments) {
    // D-Bus and the graphics driver leave a few blocks behind, which a sanitizer would fail the exit for.
    viewer.emplace(
        on_screen("ASAN_OPTIONS=detect_leaks=0 exec '" LIGHTCONE_PROGRAM "' view --ui-scale 1 " + arguments));
    ASSERT_TRUE(eventually(
        [&] { return !(window_ = shell("xdotool search --onlyvisible --name ' - Lightcone'")).empty(); }));
    window_.pop_back();
    act("windowfocus --sync " + window_);
  }

  void act(const std::string& actions) const { shell("xdotool " + actions); }
  void enter(const std::string& text) const { act("type '" + text + "\r'"); }

  testing::AssertionResult title_becomes(const std::string& start) const {
    std::string title;
    if (eventually([&] { return (title = shell("xdotool getwindowname " + window_)).starts_with(start); })) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "the title is " << title;
  }

  bool appears(const char* name) const {
    return eventually([&] { return std::filesystem::exists(folder / name); });
  }

  const ScratchFolder folder;

 private:
  std::filesystem::path display_file_ = folder.write("display", "");
  Process server_{fmt::format(
      "exec Xvfb -displayfd 3 -screen 0 1280x800x24 -r -nolisten tcp -noreset 3> '{}' 2> /dev/null",
      display_file_.string())};
  std::string window_;

 protected:
  std::optional<Process> viewer;
};

TEST_F(RealWindow, ATeacherRunsDrawsRewindsAndExports) {
  open("");
  ASSERT_TRUE(title_becomes("gosper-gun - running"));
  act("mousemove 210 753 click 1");  // Pause
  ASSERT_TRUE(title_becomes("gosper-gun - generation"));
  act("key r space space space b");
  ASSERT_TRUE(title_becomes("gosper-gun - generation 2 "));
  act("key g");
  enter("1e4");
  ASSERT_TRUE(title_becomes("gosper-gun - generation 10,000 "));

  // A drag that starts on the timeline stays with it, wherever the pointer goes.
  act("mousemove 700 753 mousedown 1 mousemove 250 400 mouseup 1 key space");
  ASSERT_TRUE(title_becomes("gosper-gun - generation 1 "));

  act("mousemove 600 200 mousedown 1 mousemove 628 200 mouseup 1 key ctrl+s");
  enter("lesson");
  ASSERT_TRUE(title_becomes("lesson - generation 1 "));
  const Pattern gun = open_pattern("gosper-gun");
  CellMap drawing = to_map(load_pattern(folder / "lesson.rle").cells);
  for (const auto& [cell, state] : naive_advance(to_map(gun.cells), gun.rule, 1))
    EXPECT_EQ(drawing.erase(cell), 1);
  EXPECT_EQ(drawing, drawn({"OOO"}, bounds_of(drawing).corner()));

  act("key ctrl+e Return");
  ASSERT_TRUE(appears("lesson.gif"));
  EXPECT_TRUE(folder.read("lesson.gif").starts_with("GIF89a"));
  act("key ctrl+q");
  EXPECT_TRUE(eventually([&] { return viewer->status() == 0; }));
}

TEST_F(RealWindow, TheClipboardWorksBothWays) {
  folder.write("line.cells", "!Name: A line\nOOOO\n");
  open("block");
  const Process owner(on_screen("exec xclip -quiet -selection clipboard line.cells > /dev/null 2>&1"));
  const auto clipboard_has = [&](const char* text) {
    return eventually([&] { return shell("xclip -o -selection clipboard").find(text) != std::string::npos; });
  };
  ASSERT_TRUE(clipboard_has("OOOO"));
  act("mousemove 300 300 key ctrl+a Delete ctrl+v greater ctrl+c");
  EXPECT_TRUE(clipboard_has("o$o$o$o!"));
  EXPECT_TRUE(title_becomes("block* - generation 0 "));
}

TEST_F(RealWindow, KeysGoToTheFocusedFieldAndDrawingIsNotLost) {
  open("");
  act("mousemove 100 91 click 1");  // the search box: b, r and the space are keys too
  enter("rabbits nine cells");
  ASSERT_TRUE(title_becomes("rabbits - generation 0 "));
  act("mousemove 1100 49 click 1");  // the rule box
  enter("b36/s23");
  act("mousemove 400 200 click 1 key h y i c l o a t bracketleft Left");
  ASSERT_TRUE(title_becomes("rabbits* - generation 0 "));
  act("key ctrl+q");
  ASSERT_TRUE(title_becomes("Save your drawing?"));
  act("key Return");
  enter("kept.rle");
  ASSERT_TRUE(eventually([&] { return viewer->status() == 0; }));
  const Pattern kept = load_pattern(folder / "kept.rle");
  EXPECT_EQ(kept.rule.name(), "B36/S23");
  EXPECT_EQ(kept.cells.population(), 9 + 1);
}

TEST(NoDisplay, PointsToRunAndRender) {
  const ScratchFolder folder;
  Process viewer(
      fmt::format("env -i '" LIGHTCONE_PROGRAM "' view glider 2> '{}'", (folder / "errors").string()));
  EXPECT_EQ(viewer.status(0), 1);
  EXPECT_THAT(folder.read("errors"), testing::AllOf(testing::HasSubstr("`lightcone run`"),
                                                    testing::HasSubstr("`lightcone render`")));
}

}  // namespace
}  // namespace lightcone::test
