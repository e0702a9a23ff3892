// Under --until stable a search comes first and the reports follow in a second pass, since any generation
// may turn out to lie past the end.

#include "apps/runner/course.hpp"

#include "apps/common/exit_status.hpp"
#include "apps/runner/checkpoint/archive.hpp"
#include "apps/runner/checkpoint/stored_cells.hpp"
#include "apps/runner/interruption.hpp"
#include "lightcone/error.hpp"

namespace cereal {

template <class Archive>
void serialize(Archive& archive, lightcone::Sighting& sighting) {
  archive(sighting.hash, sighting.generation);
}

}  // namespace cereal

namespace lightcone::app {
namespace {

// An engine plans by the distance, so a run with no known end is shown a horizon that doubles.
BigInt horizon_at(const BigInt& age) { return age + 1024; }

// Most patterns settle on the plane within one stage of the search.
constexpr int first_stage = 1 << 16;

// Keeps a failed save apart from the errors of the run itself.
struct SaveFailed : InputError {
  using InputError::InputError;
};

}  // namespace

Course::Course(Simulation& simulation, const SimulationOptions& options, const Limits& limits, Hooks hooks)
    : simulation_(simulation), simulation_options_(options), limits_(limits), hooks_(std::move(hooks)) {
  if (limits.until == SweepStop::stable) {
    const Topology& grid = simulation.rule().topology;
    if (!grid.finite() && !grid.unbounded()) {
      throw UsageError("--until stable needs a finite grid or the unbounded plane, not " + grid.suffix());
    }
    start_ = simulation.snapshot();
  } else {
    start_.generation = simulation.generation();
    cleared_ = limits.cap();
    decided_ = true;
  }
  options_.until_extinct = limits.until == SweepStop::extinct;
  options_.on_progress = hooks_.progress;
  if (hooks_.checkpoint != nullptr) hooks_.checkpoint->load([this](InputArchive& archive) { load(archive); });
}

void Course::load(InputArchive& archive) {
  Pattern pattern{.rule = simulation_.rule()};
  archive(pattern.generation, cleared_, decided_, period_, log_);
  pattern.cells = load_cells(archive);
  simulation_.restart(pattern);
}

void Course::save_checkpoint() {
  if (hooks_.checkpoint == nullptr) return;
  hooks_.checkpoint->save([this](OutputArchive& archive) {
    const Pattern pattern = stage_start_ ? *stage_start_ : simulation_.snapshot();
    archive(pattern.generation, cleared_, decided_, period_, log_);
    save_cells(archive, pattern.cells);
  });
}

void Course::save_if_due() {
  if (hooks_.checkpoint == nullptr || !StopCondition::has_passed(hooks_.checkpoint->next_save())) return;
  try {
    save_checkpoint();
  } catch (const InputError& error) {
    throw SaveFailed(error.what());
  }
}

void Course::plan_pause() {
  if (hooks_.checkpoint == nullptr) return;
  options_.stop.pause = std::max(hooks_.checkpoint->next_save(), Clock::now() + std::chrono::milliseconds(1));
}

Ending Course::follow(const std::atomic<bool>* interrupt) {
  options_.stop.interrupt = interrupt;
  if (limits_.time_limit) options_.stop.deadline = Clock::now() + *limits_.time_limit;
  try {
    const StopReason reason = advance_to_end();
    if (reason == StopReason::generations && period_ != 0) {
      Ending ending{report(stop_name(SweepStop::stable))};
      ending.report.period = period_;
      return ending;
    }
    return {report(stop_name(reason)), reason == StopReason::time_limit ? exit_status::limit_reached
                                       : reason == StopReason::interrupted
                                           ? exit_status::interrupted_by(interrupting_signal())
                                           : exit_status::done};
  } catch (const LimitError& error) {
    return {report("memory-limit"), exit_status::limit_reached, error.what()};
  } catch (const std::bad_alloc& error) {
    return {report("memory-limit"), exit_status::limit_reached, failure_of(error).message};
  } catch (const SaveFailed& error) {
    return {report(stop_name(StopReason::interrupted)), exit_status::failed, error.what()};
  }
}

RunReport Course::report(std::optional<std::string_view> stop) {
  return report_on(simulation_, stop, stepping_);
}

template <class Step>
auto Course::timed(Step step) {
  struct Stopwatch {
    Clock::duration& total;
    Clock::time_point start = Clock::now();
    ~Stopwatch() { total += Clock::now() - start; }
  };
  const Stopwatch stopwatch{stepping_};
  return step();
}

// Or `generations`, where there is none.
StopReason Course::reason_to_stop() const {
  if (options_.stop.interrupted()) return StopReason::interrupted;
  return options_.stop.met() ? StopReason::time_limit : StopReason::generations;
}

StopReason Course::advance_to_end() {
  StopReason reason = decided_ ? StopReason::generations : search();
  if (reason == StopReason::generations) reason = advance_to(cleared_, limits_.every);
  return reason == StopReason::generations && !decided_ ? StopReason::time_limit : reason;
}

StopReason Course::advance_to(const BigInt& goal_age, const std::optional<BigInt>& every) {
  const BigInt goal = start_.generation + goal_age;
  // Advancing by nothing finds a start that is also the end.
  StopReason reason = simulation_.advance(0, options_);
  BigInt step;
  BigInt next_report;
  if (every) next_report = start_.generation + (age() + *every - 1) / *every * *every;
  while (reason == StopReason::generations && simulation_.generation() < goal) {
    if (every && simulation_.generation() == next_report) {
      hooks_.report(report(std::nullopt));
      next_report += *every;
    }
    step = (every ? std::min(goal, next_report) : goal) - simulation_.generation();
    if (!every && limits_.uncapped()) step = std::min(step, horizon_at(age()));
    plan_pause();
    reason = timed([&] { return simulation_.advance(step, options_); });
    if (reason == StopReason::extinct || simulation_.generation() == goal) break;
    reason = reason_to_stop();
    if (reason == StopReason::generations) save_if_due();
  }
  return reason;
}

// Where a second pass must follow the search, that gets half of a time limit. But a checkpoint is for
// getting to the end, and the second pass can wait for that.
StopReason Course::search() {
  const bool finite = simulation_.rule().topology.finite();
  const bool shares_time = limits_.time_limit && hooks_.checkpoint == nullptr && limits_.every;
  const Clock::time_point deadline = options_.stop.deadline;
  if (shares_time) options_.stop.deadline -= *limits_.time_limit / 2;
  const StopReason reason = finite ? search_grid() : search_plane();
  options_.stop.deadline = deadline;
  if (!decided_) {
    if (!shares_time || reason != StopReason::time_limit) return reason;
    cleared_ = age();
  }
  if (limits_.every || age() > cleared_) simulation_.restart(start_);
  return StopReason::generations;
}

StopReason Course::search_grid() {
  CycleHunt hunt(simulation_, start_, log_, options_.on_progress, simulation_options_.memory);
  for (;;) {
    plan_pause();
    const CycleSearch::Outcome outcome = timed([&] { return hunt.find(limits_.cap(), options_.stop); });
    if (outcome != CycleSearch::Outcome::stopped) {
      log_.clear();
      return decide(age(), outcome == CycleSearch::Outcome::found ? hunt.period() : 0);
    }
    log_ = hunt.log();
    if (options_.stop.met()) return reason_to_stop();
    save_if_due();
  }
}

// It goes in stages that double, so that a checkpoint can keep those that are done. They depend on the
// cap alone, and so does the result.
StopReason Course::search_plane() {
  const StopCondition stop{.interrupt = options_.stop.interrupt, .deadline = options_.stop.deadline};
  for (;;) {
    if (const StopReason reason = advance_to(cleared_, {}); reason != StopReason::generations) return reason;
    save_if_due();
    const BigInt left = limits_.cap() - cleared_;
    const BigInt stage = cleared_ + first_stage;
    const BigInt& reach = left > 2 * stage ? stage : left;
    std::optional<Settling> settling = timed([&] { return search_stage(reach, stop); });
    if (settling && (settling->lifespan != 0 || cleared_ == 0))
      return decide(cleared_ + settling->lifespan, settling->period);
    // It had settled before, with a period that an earlier stage was too short to prove.
    if (settling)
      settling =
          timed([&] { return find_settling(start_, limits_.cap(), simulation_options_, {.stop = stop}); });
    if (settling) return decide(settling->lifespan, settling->period);
    if (stop.met()) return reason_to_stop();
    stage_start_.reset();
    if (reach == left) return decide(limits_.cap(), 0);
    cleared_ += reach;
  }
}

// Unless the pattern settles, the simulation takes over from the search, however that ends.
std::optional<Settling> Course::search_stage(const BigInt& reach, const StopCondition& stop) {
  const auto on_progress = [&](std::int64_t searched) {
    searched_ = searched;
    if (hooks_.progress) hooks_.progress();
  };
  std::optional<Pattern> reached;
  const auto take_over = [&] {
    searched_ = 0;
    if (reached) simulation_.restart(*reached);
  };
  stage_start_ = simulation_.snapshot();
  std::optional<Settling> settling;
  try {
    settling = find_settling(*stage_start_, reach, simulation_options_,
                             {.searched_before = clamp_to_int64(cleared_, 0, INT64_MAX / 2),
                              .is_last_stage = cleared_ + reach == limits_.cap(),
                              .stop = stop,
                              .on_progress = on_progress,
                              .on_unsettled = [&](Pattern pattern) { reached = std::move(pattern); }});
  } catch (...) {
    take_over();
    throw;
  }
  take_over();
  return settling;
}

StopReason Course::decide(const BigInt& last_age, const BigInt& period) {
  stage_start_.reset();
  cleared_ = last_age;
  period_ = period;
  decided_ = true;
  return StopReason::generations;
}

}  // namespace lightcone::app
