#pragma once

// Many soups on one small grid: the sibling of Engine for when the runs, and not the cells of one
// run, are what is spread over the hardware. A result is a pure function of the job and the soup.

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/engines/progress.hpp"
#include "core/engines/sweep_stop.hpp"
#include "core/rule/rule.hpp"

namespace lightcone {

struct SweepJob {
  Rule rule;  // on a finite torus or dead-edged plane

  // Each soup has the cells, and the place, that `make_soup` gives it.
  std::int64_t soup_width = 0;
  std::int64_t soup_height = 0;

  std::int64_t cap = 0;  // generations, up to `max_cap`
  SweepStop until = SweepStop::none;
  std::int64_t every = 0;  // generations between reports; 0 gives none

  static constexpr std::int64_t max_cap = std::int64_t{1} << 60;
};

struct SweepSoup {
  std::uint64_t seed = 1;
  double density = 0.5;
};

// The box is exact, in the universe's coordinates, and Rect{} without cells.
struct SweepReport {
  std::uint64_t population = 0;
  Rect box;

  friend bool operator==(const SweepReport&, const SweepReport&) = default;
};

struct SweepResult {
  SweepStop stop = SweepStop::none;  // the job's `until` where that was met
  std::int64_t generation = 0;
  std::int64_t period = 0;  // 0 unless stable

  // At `generation`.
  std::uint64_t population = 0;
  Rect box;

  // At generations 0, every, 2 * every, ..., as far as `generation` and including it.
  std::vector<SweepReport> reports;

  friend bool operator==(const SweepResult&, const SweepResult&) = default;
};

// One caller at a time.
class Sweep {
 public:
  virtual ~Sweep() = default;

  virtual std::string_view name() const = 0;

  // How many soups a call needs in order to keep the hardware busy.
  virtual std::size_t preferred_soups() const = 0;

  // A result for each soup, in order. Where `stop` is met it returns soon, with those of the first
  // so many. Throws as `require_valid` does, and an InputError where the job does not fit in memory.
  virtual std::vector<SweepResult> run(const SweepJob& job, std::span<const SweepSoup> soups,
                                       const StopCondition& stop) = 0;
};

// Throws a UsageError where a field is out of range, and an InputError where the soups are larger
// than the grid.
void require_valid(const SweepJob& job, std::span<const SweepSoup> soups);

}  // namespace lightcone
