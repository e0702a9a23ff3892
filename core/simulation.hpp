#pragma once

#include <cstdint>
#include <functional>
#include <lightcone/options.hpp>
#include <memory>
#include <optional>
#include <string>

#include "core/engines/engine.hpp"
#include "core/pattern/pattern.hpp"
#include "core/pattern/soup.hpp"

namespace lightcone {

// Builds the kernel, which engines of one rule can share. Throws UsageError for bad options.
EngineSetup make_engine_setup(const Rule& rule, const SimulationOptions& options);

struct AdvanceOptions {
  StopCondition stop;

  // Stop at the first generation that has no cells.
  bool until_extinct = false;

  // Called often, on the advancing thread. It may read `generation()` and nothing else.
  std::function<void()> on_progress;
};

enum class StopReason { generations, extinct, time_limit, interrupted };

// A pattern whose cells may be a soup that is still to be made, so that a GPU can make it in place.
struct Start {
  Pattern pattern;
  std::optional<Soup> soup;  // replaces the pattern's cells
};

// A pattern in motion: the one facade through which front ends run and watch an engine.
// One caller at a time; another thread stops it through the StopCondition.
class Simulation {
 public:
  // Throws UsageError for bad options, and InputError where the cells lie outside the grid or do
  // not fit in memory. Move the pattern in to free its cells once the engine has them.
  explicit Simulation(Pattern start, const SimulationOptions& options = {})
      : Simulation(Start{std::move(start)}, options) {}
  explicit Simulation(Start start, const SimulationOptions& options = {});

  // Throws LimitError where the universe outgrows the memory budget. However it ends, the
  // simulation holds a whole generation and can be read and advanced again.
  StopReason advance(const BigInt& generations, const AdvanceOptions& options = {});

  // Goes on from other cells and another generation, under the same rule and without setting it up again.
  void restart(const Start& start);
  void restart(const Pattern& pattern) { restart(Start{pattern}); }

  const Rule& rule() const { return header_.rule; }
  const std::string& rule_name() const { return rule_name_; }
  const BigInt& generation() const { return header_.generation; }
  std::string_view engine_name() const { return engine_->name(); }
  BigInt population() { return engine_->population(); }
  std::optional<Box> bounding_box() { return engine_->bounding_box(); }

  // The present state, with the comments of the start.
  Pattern snapshot();

  // The same, and frees the engine's memory for saving it. Only `restart` may follow.
  Pattern finish();

  // For reading cells in place. Advancing may replace the engine.
  Engine& engine() { return *engine_; }
  Workers& workers() { return *setup_.workers; }

 private:
  void step(const BigInt& generations, const StopCondition& stop, const std::function<void()>& on_progress);
  bool advance_until_extinct(const BigInt& goal, const AdvanceOptions& options);
  bool find_extinction(const BigInt& last_seen_alive, const StopCondition& stop);
  void load(const Pattern& pattern);

  Pattern header_;  // all but the cells
  std::string rule_name_;
  std::string requested_engine_;
  EngineSetup setup_;
  std::unique_ptr<Engine> engine_;

  // The watch for extinction, which goes on from one call to the next.
  struct Watch {
    std::optional<Pattern> alive;  // an earlier generation
    Clock::time_point next_snapshot;
    BigInt slice = 256;
  };
  Watch watch_;
};

}  // namespace lightcone
