#include "core/analysis/cycle.hpp"

#include "core/engines/state_hash.hpp"
#include "core/engines/sweep.hpp"
#include "core/pattern/edit.hpp"
#include "lightcone/error.hpp"

namespace lightcone {
namespace {

// A snapshot costs about a hundred generations, and the memory of the whole grid.
constexpr CycleTuning thrifty{.most_saved = 3, .saving_gap = 0.125};

// An engine takes about as much memory as this many snapshots of it.
constexpr int engine_states = 2;

class SimulatedUniverse final : public Replayable {
 public:
  SimulatedUniverse(Simulation& simulation, const Pattern& start, std::function<void()> on_progress,
                    std::uint64_t memory)
      : simulation_(simulation),
        first_(start.generation),
        flashes_(simulation.rule().flashes()),
        options_{.on_progress = std::move(on_progress)},
        memory_(memory != 0 ? memory : default_memory_budget()) {
    if (const Topology& grid = simulation.rule().topology; !grid.finite())
      throw UsageError("an analysis needs a finite grid or the unbounded plane, not " + grid.suffix());
  }

  // The start as an engine's snapshot has it, since only those can be compared.
  State save_start(const Pattern& start) {
    const State present = generation() != 0 ? save() : nullptr;
    if (present) simulation_.restart(start);
    Pattern snapshot = simulation_.snapshot();
    if (same_tree(snapshot.cells, start.cells)) snapshot.cells = start.cells;  // one copy less
    State state = keep(std::move(snapshot));
    if (present) restore(present);
    return state;
  }

  std::int64_t generation() const override { return BigInt(simulation_.generation() - first_).get_si(); }

  bool advance(std::int64_t generations, const StopCondition& stop) override {
    options_.stop = stop;
    return simulation_.advance(generations, options_) == StopReason::generations;
  }

  std::uint64_t hash() override { return state_hash(simulation_.engine()) + phase(simulation_.generation()); }

  State save() override {
    if (State last = last_saved_.lock(); last && pattern(last).generation == simulation_.generation())
      return last;
    require_room();
    return keep(simulation_.snapshot());
  }

  void restore(const State& state) override {
    if (pattern(state).generation == simulation_.generation()) return;
    // Otherwise the old engine is there until the new one is made.
    if (!has_room_for(engine_states)) simulation_.restart(Pattern{.rule = simulation_.rule()});
    simulation_.restart(pattern(state));
  }

  bool holds(const State& state) override {
    const Pattern& other = pattern(state);
    if (phase(other.generation) != phase(simulation_.generation())) return false;
    require_room();
    const Cells cells = simulation_.engine().snapshot();
    return cells.empty() ? other.cells.empty() : same_tree(cells, other.cells);
  }

  bool has_room_for(int states) const override {
    return held_ + (engine_states + states) * state_bytes_ <= memory_;
  }

 private:
  static const Pattern& pattern(const State& state) { return *static_cast<const Pattern*>(state.get()); }
  int phase(const BigInt& generation) const { return flashes_ && is_odd(generation) ? 1 : 0; }

  void require_room() const {
    if (has_room_for(1)) return;
    throw LimitError("the search for a cycle keeps several copies of the cells, of " +
                     describe_bytes(static_cast<double>(state_bytes_)) + " each, and they do not fit in " +
                     describe_bytes(static_cast<double>(memory_)));
  }

  State keep(Pattern snapshot) {
    state_bytes_ = bytes_held(snapshot.cells);
    held_ += state_bytes_;
    State state(new Pattern(std::move(snapshot)), [this, bytes = state_bytes_](const Pattern* kept) {
      held_ -= bytes;
      delete kept;
    });
    last_saved_ = state;
    return state;
  }

  Simulation& simulation_;
  BigInt first_;
  bool flashes_;
  AdvanceOptions options_;
  std::uint64_t memory_;
  std::uint64_t held_ = 0;         // by the states that are alive
  std::uint64_t state_bytes_ = 0;  // of the last one
  std::weak_ptr<const void> last_saved_;
};

}  // namespace

CycleHunt::CycleHunt(Simulation& simulation, const Pattern& start, const std::vector<Sighting>& log,
                     std::function<void()> on_progress, std::uint64_t memory)
    : universe_(std::make_unique<SimulatedUniverse>(simulation, start, std::move(on_progress), memory)),
      search_(*universe_, static_cast<SimulatedUniverse&>(*universe_).save_start(start), thrifty, log) {}

CycleSearch::Outcome CycleHunt::find(const BigInt& cap, const StopCondition& stop) {
  try {
    return search_.find_cycle(clamp_to_int64(cap, 0, SweepJob::max_cap), stop);
  } catch (const std::bad_alloc&) {
    throw LimitError("the system has no more memory for the states that the search for a cycle keeps");
  }
}

}  // namespace lightcone
