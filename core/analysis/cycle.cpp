#include "core/analysis/cycle.hpp"

#include "core/engines/state_hash.hpp"
#include "core/engines/sweep.hpp"
#include "lightcone/error.hpp"

namespace lightcone {
namespace {

// A snapshot costs about a hundred generations, and the memory of the whole grid.
constexpr CycleTuning thrifty{.most_saved = 3, .saving_gap = 0.125};

class SimulatedUniverse final : public Replayable {
 public:
  SimulatedUniverse(Simulation& simulation, BigInt first, std::function<void()> on_progress)
      : simulation_(simulation),
        first_(std::move(first)),
        flashes_(simulation.rule().flashes()),
        options_{.on_progress = std::move(on_progress)} {
    if (!simulation.rule().topology.finite()) throw UsageError("a search for a cycle needs a finite grid");
  }

  std::int64_t generation() const override { return BigInt(simulation_.generation() - first_).get_si(); }

  bool advance(std::int64_t generations, const StopCondition& stop) override {
    options_.stop = stop;
    return simulation_.advance(generations, options_) == StopReason::generations;
  }

  std::uint64_t hash() override { return state_hash(simulation_.engine()) + phase(simulation_.generation()); }

  State save() override { return std::make_shared<Pattern>(simulation_.snapshot()); }

  void restore(const State& state) override {
    if (pattern(state).generation != simulation_.generation()) simulation_.restart(pattern(state));
  }

  bool holds(const State& state) override {
    const Pattern& other = pattern(state);
    if (phase(other.generation) != phase(simulation_.generation())) return false;
    const Cells cells = simulation_.engine().snapshot();
    return cells.empty() ? other.cells.empty() : same_tree(cells, other.cells);
  }

 private:
  static const Pattern& pattern(const State& state) { return *static_cast<const Pattern*>(state.get()); }
  int phase(const BigInt& generation) const { return flashes_ && is_odd(generation) ? 1 : 0; }

  Simulation& simulation_;
  BigInt first_;
  bool flashes_;
  AdvanceOptions options_;
};

// The start as an engine's snapshot has it, since only those can be compared.
Replayable::State state_at_start(Replayable& universe, Simulation& simulation, const Pattern& start) {
  Replayable::State present = universe.save();
  if (universe.generation() == 0) return present;
  simulation.restart(start);
  Replayable::State state = universe.save();
  universe.restore(present);
  return state;
}

}  // namespace

CycleHunt::CycleHunt(Simulation& simulation, const Pattern& start, const std::vector<Sighting>& log,
                     std::function<void()> on_progress)
    : universe_(std::make_unique<SimulatedUniverse>(simulation, start.generation, std::move(on_progress))),
      search_(*universe_, state_at_start(*universe_, simulation, start), thrifty, log) {}

CycleSearch::Outcome CycleHunt::find(const BigInt& cap, const StopCondition& stop) {
  try {
    return search_.find_cycle(clamp_to_int64(cap, 0, SweepJob::max_cap), stop);
  } catch (const std::bad_alloc&) {
    throw LimitError("the system has no more memory for the states that the search for a cycle keeps");
  }
}

}  // namespace lightcone
