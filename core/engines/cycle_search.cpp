#include "core/engines/cycle_search.hpp"

#include <algorithm>
#include <bit>

namespace lightcone {
namespace {

struct Stopped {};

// Besides the start, an excursion needs its home, three for bisection and one to compare.
constexpr int working_states = 5;

// Checkpoints hold the log, so a later release may only make the intervals longer.
std::int64_t interval_at(std::int64_t age) {
  return std::int64_t{1} << std::max(4,
                                     static_cast<int>(std::bit_width(static_cast<std::uint64_t>(age))) / 2);
}

bool has_doubled(std::int64_t age) {
  return age >= 8192 && std::has_single_bit(static_cast<std::uint64_t>(age));
}

std::vector<std::int64_t> divisors_of(std::int64_t number) {
  std::vector<std::int64_t> divisors;
  for (std::int64_t small = 1; small * small <= number; ++small) {
    if (number % small != 0) continue;
    divisors.push_back(small);
    if (small * small != number) divisors.push_back(number / small);
  }
  std::ranges::sort(divisors);
  return divisors;
}

}  // namespace

CycleSearch::CycleSearch(Replayable& universe, Replayable::State start, const CycleTuning& tuning,
                         const std::vector<Sighting>& log)
    : universe_(universe), tuning_(tuning), saved_{{0, std::move(start)}} {
  for (const Sighting& sighting : log) log_.emplace(sighting.hash, sighting.generation);
}

std::vector<Sighting> CycleSearch::log() const {
  std::vector<Sighting> sightings;
  sightings.reserve(log_.size());
  for (const auto& [hash, generation] : log_) sightings.push_back({hash, generation});
  return sightings;
}

// Runs steps that are of no use until they are all done. `go` says whether it has found the cycle.
// A pause does not end them, or a search that pauses often would never get past them.
template <class Excursion>
CycleSearch::Outcome CycleSearch::excursion(const Saved& home, const StopCondition& stop, Excursion go) {
  stop_ = {.interrupt = stop.interrupt, .deadline = stop.deadline};
  try {
    return go() ? Outcome::found : Outcome::capped;
  } catch (const Stopped&) {
    universe_.restore(home.state);
    return Outcome::stopped;
  } catch (...) {
    universe_.restore(home.state);
    throw;
  }
}

void CycleSearch::step(std::int64_t generations) {
  if (!universe_.advance(generations, stop_)) throw Stopped{};
}

CycleSearch::Outcome CycleSearch::look_for_period(std::int64_t cap, const StopCondition& stop) {
  for (bool moved = false;; moved = true) {
    const std::int64_t age = universe_.generation();
    const std::int64_t interval = interval_at(age);
    if (age % interval == 0) {
      const std::uint64_t hash = universe_.hash();
      const bool thorough = has_doubled(age) && age + interval <= cap;
      if (thorough || log_.contains(hash)) {
        const Outcome outcome =
            excursion(save(), stop, [&] { return thorough ? probe_each_generation() : probe(true); });
        if (outcome != Outcome::capped) return outcome;
        if (thorough) continue;
      } else {
        log_.emplace(hash, age);
      }
      keep_state();
    }
    if (age >= cap) return Outcome::capped;
    if (stop.met() || (moved && stop.met_between_steps())) return Outcome::stopped;
    const std::int64_t next = std::min(cap, (age / interval + 1) * interval);
    if (!universe_.advance(next - age, {.interrupt = stop.interrupt, .deadline = stop.deadline})) {
      return Outcome::stopped;
    }
  }
}

CycleSearch::Outcome CycleSearch::find_cycle(std::int64_t cap, const StopCondition& stop) {
  const Outcome first_look = look_for_period(cap, stop);
  if (first_look == Outcome::stopped) return first_look;
  const Saved home = save();
  return excursion(home, stop, [&] {
    if (first_look == Outcome::found || probe_each_generation()) {
      bisect();
      if (universe_.generation() + period_ <= cap) return true;
    }
    // Home is short of the cap only where a false hint happened to lead to a true cycle.
    universe_.restore(home.state);
    step(cap - home.generation);
    return false;
  });
}

CycleSearch::Outcome CycleSearch::rewind_to_first(std::int64_t period, const StopCondition& stop) {
  if (period_ != period) in_cycle_ = universe_.generation();
  period_ = period;
  return excursion(save(), stop, [&] {
    bisect();
    return true;
  });
}

// Keeps states that lie ever further apart towards the past.
void CycleSearch::keep_state() {
  const std::int64_t age = universe_.generation();
  if (static_cast<double>(age - saved_.back().generation) <= tuning_.saving_gap * static_cast<double>(age))
    return;
  const auto is_full = [&] {
    return saved_.size() > tuning_.most_saved || !universe_.has_room_for(working_states + 1);
  };
  while (saved_.size() > 1 && is_full()) {
    const auto loss = [&](std::size_t index) {
      const std::int64_t later = index + 1 < saved_.size() ? saved_[index + 1].generation : age;
      return static_cast<double>(later - saved_[index - 1].generation) /
             static_cast<double>(age - saved_[index].generation);
    };
    std::size_t least = 1;
    for (std::size_t index = 2; index < saved_.size(); ++index) {
      if (loss(index) < loss(least)) least = index;
    }
    saved_.erase(saved_.begin() + static_cast<std::ptrdiff_t>(least));
  }
  if (!is_full()) saved_.push_back(save());
}

// Whether the present cells are in a cycle that the log points to. The universe ends where it was.
bool CycleSearch::probe(bool add_to_log) {
  const std::int64_t age = universe_.generation();
  const std::uint64_t hash = universe_.hash();
  const auto [first, last] = log_.equal_range(hash);
  for (auto entry = first; entry != last; ++entry) {
    if (entry->second < age && confirm(entry->second)) return true;
    if (entry->second == age) add_to_log = false;
  }
  if (add_to_log) log_.emplace(hash, age);
  return false;
}

// A period that is shorter than the interval leads back to the state that this starts from.
bool CycleSearch::probe_each_generation() {
  const std::int64_t interval = interval_at(universe_.generation());
  if (probe(true)) return true;
  for (std::int64_t done = 0; done < interval; ++done) {
    step(1);
    if (probe(false)) return true;
  }
  return false;
}

bool CycleSearch::confirm(std::int64_t seen) {
  const Saved witness = save();
  const std::vector<std::int64_t> periods = divisors_of(witness.generation - seen);
  const auto found = std::ranges::find_if(periods, [&](std::int64_t period) {
    step(witness.generation + period - universe_.generation());
    return universe_.holds(witness.state);
  });
  universe_.restore(witness.state);
  if (found == periods.end()) return false;
  period_ = *found;
  in_cycle_ = seen;
  return true;
}

// Two copies go along a period apart, and the first generation at which they agree is sought.
void CycleSearch::bisect() {
  std::int64_t inside = universe_.generation();
  Saved behind;
  for (auto earlier = saved_.rbegin();; ++earlier) {
    if (earlier->generation >= std::min(in_cycle_, inside) && earlier->generation != 0) continue;
    behind = *earlier;
    universe_.restore(behind.state);
    step(period_);
    if (!universe_.holds(behind.state)) break;
    inside = behind.generation;
    if (inside == 0) return universe_.restore(behind.state);
  }
  Replayable::State ahead = universe_.save();
  // The hint is tried first, since it is nearly always right.
  std::int64_t trial = in_cycle_ > behind.generation && in_cycle_ < inside ? in_cycle_ : 0;
  for (; inside - behind.generation > 1; trial = 0) {
    const std::int64_t stride = trial != 0 ? trial - behind.generation : (inside - behind.generation) / 2;
    universe_.restore(behind.state);
    step(stride);
    Saved middle = save();
    if (period_ > stride) universe_.restore(ahead);
    step(std::min(period_, stride));
    if (universe_.holds(middle.state)) {
      inside = middle.generation;
    } else {
      behind = std::move(middle);
      ahead = universe_.save();
    }
  }
  universe_.restore(behind.state);
  step(1);
}

}  // namespace lightcone
