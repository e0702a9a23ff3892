#pragma once

// Finds exactly where a finite universe enters its cycle, and the period.
//
// The search logs a hash at every multiple of an interval that grows as the square root of the age.
// A match is only a hint. The period is the least divisor of the distance at which the cells come
// back, and the cycle's start is found by bisection from one of a few saved states.
//
// Those probes alone would be slow to meet a period that is prime to the interval, and would miss
// a cycle that closes just before the cap. So at the cap, and whenever the age has doubled, it looks
// up every generation for one interval. If the cycle has closed by then, those states came before,
// one of them at a multiple of the interval, and that one is in the log.

#include <cstdint>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "core/engines/progress.hpp"

namespace lightcone {

// A universe that can go back to an earlier state. Generations count from the start of the search.
class Replayable {
 public:
  using State = std::shared_ptr<const void>;

  virtual ~Replayable() = default;

  virtual std::int64_t generation() const = 0;

  // False where `stop` was met on the way.
  virtual bool advance(std::int64_t generations, const StopCondition& stop) = 0;

  // Equal for equal cells.
  virtual std::uint64_t hash() = 0;

  // A state has the cells and the generation. `holds` compares the cells alone.
  virtual State save() = 0;
  virtual void restore(const State& state) = 0;
  virtual bool holds(const State& state) = 0;

  // Whether so many more states fit in memory.
  virtual bool has_room_for(int /*states*/) const { return true; }
};

// An entry of the log.
struct Sighting {
  std::uint64_t hash = 0;
  std::int64_t generation = 0;
};

// These change the speed and the memory, never the result.
struct CycleTuning {
  std::size_t most_saved = 12;  // states besides the start; at least 1
  double saving_gap = 0;        // the least time between two of them, as a share of the age
};

class CycleSearch {
 public:
  // `start` is the state at generation 0. A search goes on from a later generation, where the universe
  // is now, with the `log` that it had there.
  CycleSearch(Replayable& universe, Replayable::State start, const CycleTuning& tuning = {},
              const std::vector<Sighting>& log = {});

  enum class Outcome {
    found,    // in the cycle, and `period()` is its least period
    capped,   // at the cap
    stopped,  // at the furthest generation that it has searched; call again to go on
  };

  // Saves the cost of certainty: it may miss a cycle that closes shortly before the cap.
  Outcome look_for_period(std::int64_t cap, const StopCondition& stop);

  // Finds a cycle if and only if first + period <= cap, and ends at its first generation.
  Outcome find_cycle(std::int64_t cap, const StopCondition& stop);

  // Takes the universe, which is in a cycle of this period, back to that cycle's first generation.
  Outcome rewind_to_first(std::int64_t period, const StopCondition& stop);

  std::int64_t period() const { return period_; }
  std::vector<Sighting> log() const;

 private:
  struct Saved {
    std::int64_t generation;
    Replayable::State state;
  };

  Saved save() { return {universe_.generation(), universe_.save()}; }
  void keep_state();
  template <class Excursion>
  Outcome excursion(const Saved& home, const StopCondition& stop, Excursion go);
  void step(std::int64_t generations);
  bool probe(bool add_to_log);
  bool probe_each_generation();
  bool confirm(std::int64_t seen);
  void bisect();

  Replayable& universe_;
  CycleTuning tuning_;
  StopCondition stop_;  // of the excursion under way
  std::unordered_multimap<std::uint64_t, std::int64_t> log_;
  std::vector<Saved> saved_;  // oldest first
  std::int64_t period_ = 0;
  std::int64_t in_cycle_ = 0;  // a generation that is, or is likely to be
};

}  // namespace lightcone
