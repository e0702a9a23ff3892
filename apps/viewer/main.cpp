#include "apps/common/exit_status.hpp"
#include "apps/common/shared_options.hpp"
#include "apps/viewer/event_loop.hpp"
#include "core/formats/text.hpp"
#include "lightcone/error.hpp"

namespace lightcone::app {
namespace {

class ViewCommand : public Command {
 public:
  void declare(Options& options) override {
    start_.declare(options);
    options.add("-g,--generations", "N", "Open N generations on",
                [this](const std::string& text) { generations_ = parse_count(text); });
    options.add_flag("--run", "Start running; with a pattern it opens paused", run_);
    options.add("--speed", "N", "Generations a second (30), or max", [this](const std::string& text) {
      speed_ = text == "max" ? Speed(Speed::top_rung) : Speed::at_least(parse_count(text));
    });
    options.add("--theme", "NAME", theme_names(),
                [this](const std::string& name) { theme_ = &find_theme(name); });
    options.add("--size", "WxH", "Of the window (1280x800)",
                [this](const std::string& text) { size_ = parse_dimensions(text); });
    options.add("--ui-scale", "FACTOR", "How large to draw the controls; by default as the screen needs",
                [this](const std::string& text) {
                  scale_ = parse_number<double>(text).value_or(0);
                  if (!(scale_ >= 0.5 && scale_ <= 4)) throw UsageError("expected a number from 0.5 to 4");
                });
    declare_simulation_options(options, simulation_);
  }

  int execute() override {
    if (run_ && generations_ != 0) throw UsageError("give -g or --run, not both");
    const bool blank = !start_.given() && start_.reading.rule;
    const bool welcome = !start_.given() && !blank;
    if (welcome) start_.source = "gosper-gun";
    Universe universe(blank ? Pattern{{}, resolve_rule(start_.reading.rule.value_or(""), start_.reading)}
                            : start_.load(simulation_.memory),
                      simulation_);
    start_.reading.memory = simulation_.memory;

    const auto side = [](std::int64_t pixels) {
      return static_cast<int>(std::min<std::int64_t>(pixels, max_picture_side));
    };
    Window window("Lightcone", side(size_.width), side(size_.height), scale_);
    Viewer viewer(std::move(universe), start_.source.value_or(blank ? "untitled" : "soup"), start_.reading,
                  desktop_of(window));
    viewer.view.style.theme = theme_;
    viewer.visible.library = welcome;
    viewer.visible.key_hints = welcome || blank;
    viewer.playback.set_speed(speed_);
    if (generations_ != 0) {
      viewer.view.toggle_follow();
      viewer.playback.go_to(viewer.frame().generation + generations_);
    } else if (welcome || run_) {
      viewer.playback.send(Playback::Event::toggle);
    }
    run_event_loop(viewer, window);
    return exit_status::done;
  }

 private:
  StartOptions start_;
  SimulationOptions simulation_;
  BigInt generations_;
  bool run_ = false;
  Speed speed_;
  const Theme* theme_ = themes().data();
  Dimensions size_{1280, 800};
  double scale_ = 0;
};

}  // namespace
}  // namespace lightcone::app

int main(int argc, char** argv) {
  lightcone::app::ViewCommand command;
  return lightcone::app::run_program(argc, argv, "Watch and edit Life. H shows the keys.", command);
}
