#include "render/picture.hpp"

#include <fmt/core.h>

#include "lightcone/error.hpp"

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
  Shoot(Simulation& simulation, const Schedule& schedule, const AdvanceOptions& running)
      : simulation_(simulation), schedule_(schedule), running_(running) {}

  // False at the end, or where it is stopped.
  bool next() {
    if (complete()) return false;
    const BigInt goal = std::min<BigInt>(schedule_.first + schedule_.step * frames_, schedule_.last);
    simulation_.advance(goal - simulation_.generation(), running_);
    if (running_.stop.met()) return false;
    ++frames_;
    return true;
  }

  bool shown() const { return frames_ > schedule_.unshown; }
  bool complete() const { return frames_ == schedule_.frames(); }

 private:
  Simulation& simulation_;
  const Schedule& schedule_;
  const AdvanceOptions& running_;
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

// Runs up to the first frame. Cells that are too small for trails need no frames to lay them down.
void run_up(Simulation& simulation, Schedule& schedule, const PictureOptions& options,
            const AdvanceOptions& running) {
  simulation.advance(schedule.first - simulation.generation(), running);
  if (schedule.unshown == 0) return;
  const std::optional<double>& zoom = options.framing.zoom;
  if ((zoom ? *zoom : camera_for(extent_of(simulation), simulation.rule(), options).zoom()) >= 0) return;
  schedule = {schedule.first_shown(), schedule.step, schedule.last};
  simulation.advance(schedule.first - simulation.generation(), running);
}

// The box round the cells of all the frames, or enough of it to frame them. Leaves the simulation where it
// was.
std::optional<Box> survey(Simulation& simulation, const Schedule& schedule, const AdvanceOptions& running) {
  const Topology& topology = simulation.rule().topology;
  const auto fills_grid = [&](const std::optional<Box>& cells) {
    return cells && topology.finite() && subject_of(cells, topology) == Box::of(topology.bounds());
  };
  std::optional<Box> all = extent_of(simulation);
  if (schedule.frames() == 1 || fills_grid(all)) return all;
  const Pattern opening = simulation.snapshot();
  for (Shoot shoot(simulation, schedule, running); !fills_grid(all) && shoot.next();) {
    if (const std::optional<Box> box = extent_of(simulation)) all = all ? all->united(*box) : *box;
  }
  simulation.restart(Pattern{.rule = opening.rule});  // so that two full engines are never held at once
  simulation.restart(opening);
  return all;
}

}  // namespace

std::optional<PictureSummary> write_picture(Pattern start, const PictureOptions& options,
                                            const std::filesystem::path& path) {
  Schedule schedule = schedule_for(start, options);
  OutputFile file(path);
  Simulation simulation(std::move(start), options.simulation);
  const Rule& rule = simulation.rule();
  const bool needs_survey = !options.camera && !options.framing.region;

  // Progress is counted in generations, and those of a survey are run twice.
  BigInt left_for_later = needs_survey ? BigInt(schedule.last - schedule.first) : BigInt(0);
  const BigInt total = std::max<BigInt>(options.generations + left_for_later, 1);
  const auto report = [&] {
    const BigInt left = schedule.last - simulation.generation() + left_for_later;
    if (options.on_progress)
      options.on_progress(static_cast<int>(BigInt(100 * (total - left) / total).get_si()));
  };
  const AdvanceOptions running{.stop = options.stop, .on_progress = report};

  run_up(simulation, schedule, options, running);
  const std::optional<Box> cells = needs_survey ? survey(simulation, schedule, running) : std::nullopt;
  if (options.stop.met()) return std::nullopt;
  left_for_later = 0;
  const Camera camera = camera_for(cells, rule, options);
  if (options.on_framed) options.on_framed(camera);

  FrameWriter writer(file, options.type, rule, camera, options.style,
                     std::clamp(options.frames_per_second, 1, max_gif_rate));
  const PixelRegion region = camera.region();
  RegionReader reader;
  Trails trails;
  Shoot shoot(simulation, schedule, running);
  while (shoot.next()) {
    const Exposure exposure = trails.expose(reader.read(simulation.engine(), region, simulation.workers()),
                                            simulation.generation(), *options.style.theme, rule);
    if (shoot.shown()) writer.add(exposure.image);
  }
  if (!shoot.complete()) return std::nullopt;
  writer.finish();
  return PictureSummary{camera.width(), camera.height(), schedule.frames().get_si() - schedule.unshown};
}

}  // namespace lightcone
