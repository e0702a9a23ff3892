#include <fmt/core.h>

#include <cmath>

#include "apps/common/console.hpp"
#include "apps/common/exit_status.hpp"
#include "apps/common/shared_options.hpp"
#include "apps/runner/commands.hpp"
#include "apps/runner/interruption.hpp"
#include "apps/runner/progress_bar.hpp"
#include "core/formats/output_file.hpp"
#include "core/formats/text.hpp"
#include "lightcone/error.hpp"
#include "render/picture.hpp"

namespace lightcone::app {
namespace {

Box parse_region(std::string_view text) {
  const auto take_coordinate = [&text] {
    const std::string_view field = trimmed(take_until(text, ','));
    return field.starts_with('-') ? BigInt(-parse_count(field.substr(1))) : parse_count(field);
  };
  if (std::ranges::count(text, ',') == 3) {
    Box box{take_coordinate(), take_coordinate(), take_coordinate(), take_coordinate()};
    if (box.width > 0 && box.height > 0) return box;
  }
  throw UsageError("expected the left, top, width and height in cells, such as -20,-10,80,60");
}

// As a Camera's zoom.
double parse_cell_size(std::string_view text) {
  if (!text.starts_with("1/"))
    return std::log2(parse_integer(text, 1, std::lround(std::exp2(Camera::max_zoom))));
  const BigInt cells = parse_count(text.substr(2));
  if (mpz_popcount(cells.get_mpz_t()) != 1) throw UsageError("a fraction must be 1/2, 1/4, 1/8 and so on");
  return -static_cast<double>(mpz_scan1(cells.get_mpz_t(), 0));
}

class RenderCommand : public Command {
 public:
  void declare(Options& options) override {
    start_.declare(options);
    options.start_group("Output");
    options.add("-o,--output", "FILE", "A .png, a looping .gif, or - for raw RGB frames on standard output",
                [this](const std::string& text) { output_ = text; });
    options.add("--type", "TYPE", "png, gif or raw, whatever the file is called",
                [this](const std::string& text) { type_ = picture_type_named(text); });
    options.add("-g,--generations", "N", "A PNG shows the pattern N generations on; a film runs up to there",
                [this](const std::string& text) { picture_.generations = parse_count(text); });
    options.add("--from", "N", "Leave a film's first N generations out",
                [this](const std::string& text) { picture_.skipped = parse_count(text); });
    options.add("--step", "N", "Generations between frames (1, or more for a GIF past 300)",
                [this](const std::string& text) {
                  picture_.step = parse_count(text);
                  if (picture_.step == 0) throw UsageError("must be 1 or more");
                });
    options.add("--fps", "N", "A GIF's frames a second (20)", [this](const std::string& text) {
      picture_.frames_per_second = static_cast<int>(parse_integer(text, 1, max_gif_rate));
    });
    declare_look(options);
    declare_simulation_options(options, picture_.simulation);
    options.set_footer(
        "Examples:\n"
        "  lightcone render acorn -g 5206 -o acorn.png\n"
        "  lightcone render gosper-gun -g 120 -o gun.gif\n"
        "  lightcone render rabbits -g 3000 --size 1280x720 -o - |\n"
        "    ffmpeg -f rawvideo -pixel_format rgb24 -video_size 1280x720 -framerate 60 -i - rabbits.mp4");
  }

  int execute() override {
    if (output_.empty()) throw UsageError("name the picture to make, such as -o life.png or -o life.gif");
    picture_.type = type_ ? *type_ : output_ == "-" ? PictureType::raw : picture_type_of(output_);
    if (OutputFile::is_standard_output(output_) && is_terminal(Stream::output)) {
      throw UsageError("standard output is a terminal; pipe the frames to a program, or name a file");
    }
    picture_.style.grid_lines = !no_grid_;
    Pattern start = start_.load(picture_.simulation.memory);

    ProgressBar bar({"percent", 100});
    picture_.stop.interrupt = &catch_interruptions();
    picture_.on_framed = [this](const Camera& camera) {
      if (picture_.type != PictureType::raw) return;
      print_message(fmt::format("the frames are rgb24, {}x{}", camera.width(), camera.height()));
    };
    picture_.on_progress = [&bar](int percent) {
      if (bar.due()) bar.show(percent);
    };
    const std::optional<PictureSummary> made = write_picture(std::move(start), picture_, output_);
    bar.clear();
    if (!made) {
      print_message("interrupted before the picture was complete");
      return exit_status::interrupted_by(interrupting_signal());
    }
    if (picture_.type == PictureType::gif && made->frames == 1) {
      print_message("the GIF has one frame; -g N makes it run for N generations");
    }
    return exit_status::done;
  }

 private:
  void declare_look(Options& options) {
    Framing& framing = picture_.framing;
    options.start_group("Look");
    options.add("--size", "WxH", "In pixels; by default what the cells need, up to about 1024x1024",
                [&framing](const std::string& text) {
                  const Dimensions size = parse_dimensions(text);
                  framing.width = static_cast<int>(std::min<std::int64_t>(size.width, max_picture_side + 1));
                  framing.height =
                      static_cast<int>(std::min<std::int64_t>(size.height, max_picture_side + 1));
                });
    options.add("--region", "X,Y,W,H", "The cells to show; by default all that the run reaches",
                [&framing](const std::string& text) { framing.region = parse_region(text); });
    options.add("--cell-size", "N", "Pixels for a cell, 1 to 128, or a fraction such as 1/4",
                [&framing](const std::string& text) { framing.zoom = parse_cell_size(text); });
    options.add("--theme", "NAME", theme_names(),
                [this](const std::string& name) { picture_.style.theme = &find_theme(name); });
    options.add_flag("--no-grid", "Leave out the lines between large cells", no_grid_);
  }

  StartOptions start_;
  PictureOptions picture_;
  std::filesystem::path output_;
  std::optional<PictureType> type_;
  bool no_grid_ = false;
};

}  // namespace

const Subcommand render_command{"render", "Make a PNG, an animated GIF or video frames",
                                make_command<RenderCommand>};

}  // namespace lightcone::app
