#include "render/picture.hpp"

#include <fmt/core.h>

#include "core/formats/text.hpp"
#include "lightcone/error.hpp"
#include "render/gif_writer.hpp"
#include "render/png_writer.hpp"

namespace lightcone {
namespace {

// The generations to look at: `first`, then every `step`, then `last`. The first few may only lay
// down trails.
struct Schedule {
  BigInt first;
  BigInt step;
  BigInt last;
  std::int64_t unshown = 0;

  BigInt frames() const { return (last - first + step - 1) / step + 1; }
  BigInt first_shown() const { return first + unshown * step; }
};

Schedule schedule_for(const Pattern& start, const PictureOptions& options) {
  const BigInt& skipped = options.type == PictureType::png ? options.generations : options.skipped;
  if (skipped > options.generations) throw UsageError("the film would start after its end");
  Schedule schedule{start.generation + skipped, 1, start.generation + options.generations};
  if (options.type == PictureType::gif) {
    constexpr int usual_steps = 300;
    schedule.step = std::max<BigInt>((schedule.last - schedule.first + usual_steps - 1) / usual_steps, 1);
  }
  if (options.type != PictureType::png && options.step != 0) schedule.step = options.step;
  if (schedule.frames() > max_film_frames) {
    throw UsageError(fmt::format("a film has at most {} frames; take a longer step", max_film_frames));
  }
  if (shown_for(*options.style.theme, start.rule, 0) == Shown::ages) {
    schedule.unshown = clamp_to_int64(skipped / schedule.step, 0, oldest - newborn);
    schedule.first -= schedule.unshown * schedule.step;
  }
  return schedule;
}

// Takes a run through its schedule, a frame at a time.
class Shoot {
 public:
  Shoot(const Pattern& start, const PictureOptions& options, const Schedule& schedule)
      : simulation(start, options.simulation), options_(options), schedule_(schedule) {}

  // False at the end, or where it is stopped.
  bool next() {
    if (complete()) return false;
    const BigInt goal = std::min<BigInt>(schedule_.first + schedule_.step * frames_, schedule_.last);
    simulation.advance(goal - simulation.generation(), {options_.stop});
    if (options_.stop.met()) return false;
    ++frames_;
    return true;
  }

  bool shown() const { return frames_ > schedule_.unshown; }
  bool complete() const { return frames_ == schedule_.frames(); }
  double share_done() const { return static_cast<double>(frames_) / schedule_.frames().get_d(); }

  Simulation simulation;

 private:
  const PictureOptions& options_;
  const Schedule& schedule_;
  std::int64_t frames_ = 0;
};

Camera camera_for(const std::optional<Box>& cells, const Rule& rule, const PictureOptions& options) {
  Camera camera =
      options.camera ? *options.camera : camera_for(subject_of(cells, rule.topology), options.framing);
  if (options.type == PictureType::raw && options.framing.width == 0) {  // as video codecs demand
    camera.resize(camera.width() + camera.width() % 2, camera.height() + camera.height() % 2);
  }
  return camera;
}

// Runs up to the first frame once, for both passes to start from. Cells that are too small for
// trails need no frames to lay them down.
Pattern run_up(const Pattern& start, const PictureOptions& options, Schedule& schedule) {
  if (schedule.first == start.generation) return start;
  Simulation simulation(start, options.simulation);
  simulation.advance(schedule.first - start.generation, {options.stop});
  if (camera_for(extent_of(simulation), start.rule, options).zoom() < 0) {
    schedule = {schedule.first_shown(), schedule.step, schedule.last};
    simulation.advance(schedule.first - simulation.generation(), {options.stop});
  }
  return simulation.snapshot();
}

std::vector<std::uint8_t> to_rgb(const std::vector<Colour>& pixels) {
  std::vector<std::uint8_t> rgb(3 * pixels.size());
  for (std::size_t i = 0; i < pixels.size(); ++i) std::ranges::copy(channels(pixels[i]), &rgb[3 * i]);
  return rgb;
}

// The box round the cells of the frames that are drawn.
std::optional<Box> survey(const Pattern& start, const PictureOptions& options, const Schedule& schedule) {
  const Topology& topology = start.rule.topology;
  std::optional<Box> all;
  for (Shoot shoot(start, options, schedule); shoot.next();) {
    if (const std::optional<Box> box = extent_of(shoot.simulation)) all = all ? all->united(*box) : *box;
    if (all && topology.finite() && subject_of(all, topology) == Box::of(topology.bounds())) break;
  }
  return all;
}

}  // namespace

PictureType picture_type_named(std::string_view name) {
  const std::string plain = lower_case(name);
  if (plain == "png") return PictureType::png;
  if (plain == "gif") return PictureType::gif;
  if (plain == "raw") return PictureType::raw;
  throw UsageError(fmt::format("unknown picture type '{}': the types are png, gif and raw", name));
}

PictureType picture_type_of(const std::filesystem::path& path) {
  if (!path.has_extension())
    throw UsageError(fmt::format("{}: the name must end in .png, .gif or .raw", path.string()));
  return picture_type_named(path.extension().string().substr(1));
}

std::optional<PictureSummary> write_picture(const Pattern& start, const PictureOptions& options,
                                            const std::filesystem::path& path) {
  Schedule schedule = schedule_for(start, options);
  OutputFile file(path);
  const Pattern opening = run_up(start, options, schedule);
  const bool needs_survey = !options.camera && !options.framing.region;
  const Camera camera =
      camera_for(needs_survey ? survey(opening, options, schedule) : std::nullopt, start.rule, options);
  if (options.on_framed) options.on_framed(camera);

  const Region region = camera.region();
  std::vector<Colour> pixels(static_cast<std::size_t>(camera.width()) * camera.height());
  std::optional<GifWriter> gif;
  if (options.type == PictureType::gif) {
    const Shown shown = shown_for(*options.style.theme, start.rule, region.scale);
    gif.emplace(file, camera.width(), camera.height(),
                colours_drawn(shown, start.rule, camera, options.style),
                std::clamp(options.frames_per_second, 1, max_gif_rate));
  }
  RegionReader reader;
  Trails trails;
  Shoot shoot(opening, options, schedule);
  while (shoot.next()) {
    if (options.on_progress) options.on_progress(shoot.share_done());
    Simulation& simulation = shoot.simulation;
    const Exposure exposure = trails.expose(reader.read(simulation.engine(), region, simulation.workers()),
                                            simulation.generation(), *options.style.theme, start.rule);
    if (!shoot.shown()) continue;
    rasterise(exposure, start.rule, camera, options.style,
              {pixels.data(), camera.width(), camera.height(), camera.width()});
    if (gif) {
      gif->add_frame(pixels);
    } else if (const std::vector<std::uint8_t> rgb = to_rgb(pixels); options.type == PictureType::png) {
      write_png(rgb, camera.width(), camera.height(), file);
    } else {
      file.write({reinterpret_cast<const char*>(rgb.data()), rgb.size()});
    }
  }
  if (!shoot.complete()) return std::nullopt;
  if (gif) gif->finish();
  file.commit();
  return PictureSummary{camera.width(), camera.height(), schedule.frames().get_si() - schedule.unshown};
}

}  // namespace lightcone
