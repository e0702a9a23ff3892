#include "core/simulation.hpp"

#include <new>
#include <utility>

#include "core/base/headroom.hpp"
#include "core/engines/cuda/cuda_engine.hpp"
#include "core/kernel/catalog.hpp"
#include "lightcone/error.hpp"

namespace lightcone {
namespace {

constexpr int max_threads = 1024;
constexpr std::uint64_t most_kernel_memory = std::uint64_t{1} << 30;

}  // namespace

EngineSetup make_engine_setup(const Rule& rule, const SimulationOptions& options) {
  if (options.threads < 0 || options.threads > max_threads) {
    throw UsageError("the number of threads must be from 1 to " + std::to_string(max_threads));
  }
  const SimdBackend& simd = find_simd(options.simd);
  const std::uint64_t memory =
      options.memory != 0 ? std::min(options.memory, headroom_for_cells()) : default_memory_budget();
  std::unique_ptr<Kernel> kernel = make_kernel(rule, simd);
  kernel->allow_memory(std::min(memory / 8, most_kernel_memory));
  return {rule.topology,
          std::move(kernel),
          &simd,
          std::make_shared<Workers>(options.threads),
          memory,
          rule.counted_planes(),
          rule.holds_across_edges(),
          options.first_choice};
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): cells that are moved in are freed on return
Simulation::Simulation(Start start, const SimulationOptions& options)
    : header_{.rule = start.pattern.rule, .comments = start.pattern.comments},
      rule_name_(header_.rule.name()),
      requested_engine_(options.engine),
      setup_(make_engine_setup(header_.rule, options)) {
  restart(start);
}

void Simulation::restart(const Start& start) {
  require_within_grid(start.pattern);
  watch_ = {};
  try {
    if (start.soup && requested_engine_ == "cuda") {
      engine_ = make_cuda_engine(setup_, *start.soup);
    } else {
      load(start.soup ? make_soup(*start.soup, rule(), setup_.memory) : start.pattern);
    }
  } catch (const std::bad_alloc&) {
    throw InputError("the pattern does not fit in memory");
  }
  header_.generation = start.pattern.generation;
}

StopReason Simulation::advance(const BigInt& generations, const AdvanceOptions& options) {
  if (generations < 0) throw UsageError("the number of generations cannot be negative");
  const BigInt goal = generation() + generations;
  try {
    if (!options.until_extinct) {
      if (watch_.alive) watch_ = {};
      step(generations, options.stop, options.on_progress);
    } else if (advance_until_extinct(goal, options)) {
      return StopReason::extinct;
    }
  } catch (const std::bad_alloc&) {
    throw LimitError("the system has no more memory for the pattern");
  }
  if (generation() == goal) return StopReason::generations;
  return options.stop.interrupted() ? StopReason::interrupted : StopReason::time_limit;
}

Pattern Simulation::snapshot() {
  Pattern pattern = header_;
  pattern.cells = engine_->snapshot();
  return pattern;
}

Pattern Simulation::finish() {
  watch_ = {};
  Pattern pattern = snapshot();
  engine_.reset();
  return pattern;
}

void Simulation::step(const BigInt& generations, const StopCondition& stop,
                      const std::function<void()>& on_progress) {
  Progress progress(generations, is_odd(generation()), stop, [&](const BigInt& done) {
    header_.generation += done;
    if (on_progress) on_progress();
  });
  engine_->advance(progress);
}

// Engines run at full speed, past the moment of death. Nothing comes back to life, so that moment
// can then be found from an earlier snapshot. Slices double, and a snapshot is taken only when its
// cost is small beside the stepping since the last.
bool Simulation::advance_until_extinct(const BigInt& goal, const AdvanceOptions& options) {
  if (!bounding_box()) return true;
  if (goal - generation() == 1 && !watch_.alive) {
    step(1, options.stop, options.on_progress);
    return !bounding_box();
  }
  while (generation() < goal && !options.stop.met_between_steps()) {
    if (const Clock::time_point start = Clock::now(); start >= watch_.next_snapshot) {
      watch_ = {.slice = watch_.slice};
      watch_.alive = snapshot();
      watch_.next_snapshot = start + 30 * (Clock::now() - start);
    }
    const BigInt before = generation();
    step(std::min<BigInt>(watch_.slice, goal - before), options.stop, options.on_progress);
    if (!bounding_box()) return find_extinction(before, options.stop);
    if (generation() - before == watch_.slice) watch_.slice *= 2;
  }
  return false;
}

// Bisects between a generation with cells and the present one, which has none. Where it is stopped,
// the simulation is left at one with cells.
bool Simulation::find_extinction(const BigInt& last_seen_alive, const StopCondition& stop) {
  Pattern alive = std::exchange(watch_, {}).alive.value_or(Pattern{});
  BigInt dead = generation();
  const StopCondition unpaused{.interrupt = stop.interrupt, .deadline = stop.deadline};
  while (dead - std::max(alive.generation, last_seen_alive) > 1) {
    if (generation() != alive.generation) load(alive);
    if (alive.generation < last_seen_alive) {
      step(last_seen_alive - alive.generation, {}, {});
    } else if (unpaused.met()) {
      return false;
    } else {
      step((dead - alive.generation) / 2, unpaused, {});
    }
    if (bounding_box()) {
      alive = {};
      alive = snapshot();
    } else {
      dead = generation();
    }
  }
  // Stepped to, not just emptied, since a History rule leaves marks.
  step(dead - generation(), {}, {});
  return true;
}

void Simulation::load(const Pattern& pattern) {
  engine_ = make_engine(requested_engine_, setup_, pattern.cells);
  header_.generation = pattern.generation;
}

}  // namespace lightcone
