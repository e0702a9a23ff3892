#pragma once

// A sweep on the card: each warp takes a soup and runs it to its end.
//
// To find a cycle, it hashes the state every 60 generations and looks for that in a HashLog. A match
// is only a hint. The period comes from stepping until the cells recur, and the cycle's start from
// stepping two copies, a period apart, from a recent checkpoint until they are equal.
//
// That alone would miss a cycle that closes shortly before the cap, so the run goes on for one more
// interval of the log, and looks up every generation. If first + period <= cap, those states are
// also the ones from cap - period on. One of these is at a multiple of the interval, so it is in the
// log. Certainty thus costs 60 generations, or under 1% of a long run, and not a second run.

#include "core/engines/cuda/cycle_search_limits.hpp"
#include "core/engines/cuda/hash_log.hpp"
#include "core/engines/cuda/row_major.hpp"
#include "core/engines/cuda/small_grid.hpp"
#include "core/engines/sweep_stop.hpp"

namespace lightcone::gpu {

struct SoupOutcome {
  bool finished = false;
  SweepStop stop = SweepStop::none;
  std::int64_t generation = 0;
  std::int64_t period = 0;
  Tally tally;
};

// The states that a warp keeps.
namespace slot {
inline constexpr int start = 0;
inline constexpr int cap = 1;
inline constexpr int passing = 2;      // two, in turn
inline constexpr int behind = 4;       // two
inline constexpr int ahead = 6;        // two
inline constexpr int spare = 8;        // two
inline constexpr int checkpoint = 10;  // the latest few
inline constexpr int checkpoints = 4;
inline constexpr int count = checkpoint + checkpoints;

// The one of a pair that `taken` is not.
constexpr int other(int pair, int taken) { return taken == pair ? pair + 1 : pair; }
}  // namespace slot

struct SweepSoups {
  static constexpr int warps_per_multiprocessor = 12;  // with more, a 256x256 torus spills registers

  SmallGrid grid;
  Rect soup_area;
  std::int64_t cap;
  SweepStop until;
  std::int64_t every;

  const SoupBits* soups;
  std::int64_t soup_count;
  SoupOutcome* outcomes;
  Tally* reports;  // by report, then by soup

  // For each warp. The states are zero at first.
  Word* states;
  std::uint64_t* logs;

  CycleSearchLimits limits;

  constexpr std::int64_t items() const { return soup_count; }

  template <class Warp>
  LIGHTCONE_DEVICE void run(Warp& warp, std::int64_t item) const;
};

template <class Warp>
class SoupRun {
 public:
  LIGHTCONE_DEVICE SoupRun(const SweepSoups& job, Warp& warp)
      : job_(job),
        warp_(warp),
        states_(job.states + std::int64_t{warp.index()} * slot::count * job.grid.words()),
        log_(job.logs + warp.index() * job.limits.log_size, job.limits.log_size, job.limits.probe_interval) {}

  LIGHTCONE_DEVICE SoupOutcome run(std::int64_t soup) {
    make_soup(job_.soups[soup]);
    Moment now{slot::start, 0};
    Tally* report = job_.reports + soup;
    while (!cancelled_) {
      if (job_.every != 0 && now.generation == next_report_ && now.generation <= job_.cap) {
        const Tally cells = tally(now.slot);
        if (warp_.lane() == 0) *report = cells;
        report += job_.soup_count;
        next_report_ += job_.every;
      }
      if (job_.until != SweepStop::none && (now.generation == next_probe_ || now.generation >= job_.cap)) {
        next_probe_ += job_.limits.probe_interval;
        const Ending ending = job_.until == SweepStop::extinct ? find_extinction(now) : find_cycle(now);
        if (ending.found && ending.first.generation + ending.period <= job_.cap) {
          return {!cancelled_, job_.until, ending.first.generation, ending.period, tally(ending.first.slot)};
        }
        if (ending.found && now.generation >= job_.cap) break;
      }
      if (now.generation >= job_.cap + (job_.until == SweepStop::stable ? log_.interval() - 1 : 0)) break;
      now = go_on(now);
    }
    return {!cancelled_, SweepStop::none, job_.cap, 0, tally(job_.cap == 0 ? slot::start : slot::cap)};
  }

 private:
  struct Moment {
    int slot;
    std::int64_t generation;
  };

  struct Ending {
    bool found = false;
    Moment first = {};
    std::int64_t period = 0;
  };

  // Advances to the next generation at which there is something to do.
  LIGHTCONE_DEVICE Moment go_on(Moment now) {
    Moment next{slot::other(slot::passing, now.slot), now.generation + 1};
    if (now.generation < job_.cap) {
      next.generation = job_.cap;
      if (job_.every != 0) next.generation = std::min(next.generation, next_report_);
      if (job_.until != SweepStop::none) next.generation = std::min(next.generation, next_probe_);
      if (next.generation == job_.cap) {
        next.slot = slot::cap;
      } else if (next.generation == (job_.until == SweepStop::stable ? log_.due() : next_probe_)) {
        newest_ = (newest_ + 1) % slot::checkpoints;
        checkpoints_[newest_] = next.generation;
        next.slot = slot::checkpoint + newest_;
      }
    }
    advance(now.slot, next.slot, next.generation - now.generation);
    return next;
  }

  LIGHTCONE_DEVICE Ending find_extinction(Moment now) {
    if (count_cells(now.slot) != 0) return {};
    return {true, find_first(now, now.generation, 0), 0};
  }

  LIGHTCONE_DEVICE Ending find_cycle(Moment now) {
    const std::uint64_t hash = hash_of(now.slot);
    const std::int64_t seen = log_.find(warp_, hash);
    if (now.generation == log_.due()) log_.add(warp_, hash);
    if (seen < 0) return {};
    int ahead = now.slot;
    for (std::int64_t period = 1; period <= now.generation - seen && !cancelled_; ++period) {
      ahead = advance(ahead, slot::other(slot::ahead, ahead), 1);
      if (equal(ahead, now.slot)) return {true, find_first(now, seen, period), period};
    }
    return {};
  }

  // The earliest state that equals the one `period` later, or with no period that equals `now`, which
  // is then empty. There is one by `now`, and it is likely to be shortly before `hint`.
  LIGHTCONE_DEVICE Moment find_first(Moment now, std::int64_t hint, std::int64_t period) {
    Moment behind{};
    int ahead = 0;
    for (std::int64_t before = hint;; before = behind.generation) {
      behind = checkpoint_before(before);
      ahead = period == 0 ? now.slot : advance(behind.slot, slot::ahead, period);
      if (!equal(behind.slot, ahead)) break;
      if (behind.generation == 0) return behind;
    }
    // Strides shrink each time that one would pass the meeting.
    for (std::int64_t stride = std::max<std::int64_t>(1, (hint - behind.generation) / 5); !cancelled_;) {
      const Moment next{advance(behind.slot, slot::other(slot::behind, behind.slot), stride),
                        behind.generation + stride};
      const int next_ahead = period == 0 ? ahead : advance(ahead, slot::other(slot::ahead, ahead), stride);
      if (!equal(next.slot, next_ahead)) {
        behind = next;
        ahead = next_ahead;
      } else if (stride == 1) {
        return next;
      } else {
        stride = (stride + 3) / 4;
      }
    }
    return behind;
  }

  LIGHTCONE_DEVICE Moment checkpoint_before(std::int64_t generation) const {
    Moment best{slot::start, 0};
    LIGHTCONE_UNROLL
    for (int index = 0; index < slot::checkpoints; ++index) {
      if (checkpoints_[index] < generation && checkpoints_[index] > best.generation) {
        best = {slot::checkpoint + index, checkpoints_[index]};
      }
    }
    return best;
  }

  // Returns `to`. Long stretches go in pieces, so that a request to stop is soon seen.
  LIGHTCONE_DEVICE int advance(int from, int to, std::int64_t generations) {
    const int piece = 2 + 32768 / job_.grid.lane_words();
    while (generations > 0 && !cancelled_) {
      const auto count = static_cast<int>(generations < 2 * piece ? generations : piece);
      job_.grid.advance(warp_, state(from), state(to), state(slot::spare), count);
      generations -= count;
      from = to;
      cancelled_ = warp_.cancelled();
    }
    return to;
  }

  LIGHTCONE_DEVICE Word* state(int slot) const { return states_ + slot * job_.grid.words(); }

  // Calls visit(index) for each of this lane's words.
  template <class Visit>
  LIGHTCONE_DEVICE void for_each_index(const Visit& visit) const {
    const int count = job_.grid.lane_words();
    LIGHTCONE_UNROLL_BY_8
    for (int index = 0; index < count; ++index) visit(index * lanes + warp_.lane());
  }

  // Calls visit(word, x, y) for each of this lane's words, where x is the column of bit 0.
  template <class Visit>
  LIGHTCONE_DEVICE void for_each_word(int slot, const Visit& visit) const {
    const SmallGrid& grid = job_.grid;
    LIGHTCONE_ROLLED
    for (int index = 0; index < grid.lane_words(); ++index) {
      visit(state(slot)[index * lanes + warp_.lane()], grid.first_column(index / grid.rows()),
            warp_.lane() * grid.rows() + index % grid.rows());
    }
  }

  LIGHTCONE_DEVICE void make_soup(const SoupBits& soup) {
    // The spare states have room for it, and nothing reads their rows past the grid's last.
    const RowMajor rows{reinterpret_cast<std::uint64_t*>(state(slot::spare)), job_.soup_area};
    rows.fill(soup, warp_.lane(), rows.size());
    warp_.sync();
    for_each_word(slot::start,
                  [&](Word& word, int x, int y) { word = rows.gather(x, y, job_.grid.stride()); });
    warp_.sync();
  }

  LIGHTCONE_DEVICE bool equal(int first, int second) {
    const Word* a = state(first);
    const Word* b = state(second);
    Word difference = 0;
    for_each_index([&](int index) { difference |= a[index] ^ b[index]; });
    return sum_of_lanes(warp_, difference != 0 ? 1 : 0) == 0;
  }

  LIGHTCONE_DEVICE std::uint64_t hash_of(int slot) {
    const Word* words = state(slot);
    std::uint64_t hash = warp_.lane() + 1;
    for_each_index([&](int index) { hash = (hash ^ hash >> 32 ^ words[index]) * 0x9E3779B97F4A7C15U; });
    return sum_of_lanes(warp_, PointHash{}({static_cast<std::int64_t>(hash), warp_.lane()})) &
           job_.limits.hash_mask;
  }

  LIGHTCONE_DEVICE Word count_cells(int slot) {
    const Word* words = state(slot);
    Word count = 0;
    for_each_index([&](int index) { count += Warp::count_bits(words[index]); });
    return sum_of_lanes(warp_, count);
  }

  LIGHTCONE_DEVICE Tally tally(int slot) {
    Tally tally;
    for_each_word(slot, [&](Word word, int x, int y) { tally.add<Warp>(word, x, y, job_.grid.stride()); });
    return sum_of_lanes(warp_, tally);
  }

  const SweepSoups& job_;
  Warp warp_;
  Word* states_;
  HashLog log_;
  std::int64_t checkpoints_[slot::checkpoints] = {};  // their generations; 0 where unused
  int newest_ = 0;
  std::int64_t next_report_ = 0;
  std::int64_t next_probe_ = 0;
  bool cancelled_ = false;
};

template <class Warp>
LIGHTCONE_DEVICE void SweepSoups::run(Warp& warp, std::int64_t item) const {
  if (warp.cancelled()) return;
  const SoupOutcome outcome = SoupRun<Warp>(*this, warp).run(item);
  if (warp.lane() == 0) outcomes[item] = outcome;
}

}  // namespace lightcone::gpu
