#pragma once

#include <functional>

#include "apps/runner/checkpoint/checkpoint.hpp"
#include "apps/runner/limits.hpp"
#include "apps/runner/run_report.hpp"
#include "core/analysis/cycle.hpp"
#include "core/analysis/settling.hpp"

namespace lightcone::app {

struct Ending {
  RunReport report;
  int status = 0;
  std::string message;  // says which limit was reached, where `stop` does not
};

// Takes a simulation from its start to the end that the limits set: what `run` does, and `batch` for
// each of its runs.
class Course {
 public:
  // Any of them may be left out.
  struct Hooks {
    std::function<void(const RunReport&)> report;  // of each generation of --every but the last
    std::function<void()> progress;                // called often; it may read `reached()`
    Checkpoint* checkpoint = nullptr;
  };

  // Goes on from the checkpoint, if there is one. `options` are the simulation's.
  Course(Simulation& simulation, const SimulationOptions& options, const Limits& limits, Hooks hooks);

  // Saves the checkpoint as it falls due. A failure to do so ends the run.
  Ending follow(const std::atomic<bool>* interrupt);

  void save_checkpoint();

  // Generations from the start, with those that a search is ahead of the simulation.
  BigInt reached() const { return age() + searched_; }

 private:
  BigInt age() const { return simulation_.generation() - start_.generation; }
  RunReport report(std::optional<std::string_view> stop);
  void load(InputArchive& archive);

  StopReason advance_to_end();
  StopReason advance_to(const BigInt& goal_age, const std::optional<BigInt>& every);
  StopReason search();
  StopReason search_grid();
  StopReason search_plane();
  std::optional<Settling> search_stage(const BigInt& reach, const StopCondition& stop);
  StopReason decide(const BigInt& last_age, const BigInt& period);
  StopReason reason_to_stop() const;
  void save_if_due();
  void plan_pause();

  template <class Step>
  auto timed(Step step);

  Simulation& simulation_;
  const SimulationOptions& simulation_options_;
  const Limits& limits_;
  Hooks hooks_;
  AdvanceOptions options_;
  Clock::duration stepping_{};
  Pattern start_;  // has its cells only under --until stable
  BigInt searched_;
  std::optional<Pattern> stage_start_;  // of a search on the plane that is not done; a checkpoint has this

  // What a checkpoint keeps besides the cells.
  BigInt cleared_;        // the age to advance to
  bool decided_ = false;  // that is the end, and not just where the search goes on
  BigInt period_;         // 0 unless it is stable there
  std::vector<Sighting> log_;
};

}  // namespace lightcone::app
