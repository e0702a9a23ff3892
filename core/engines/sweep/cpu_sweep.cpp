// A sweep on a processor. Each soup in turn is spread over all the lanes of the vectors, so that it
// stays in the nearest cache and no lane waits for a neighbour that lives longer. Whatever the job's
// stop, a run that enters a cycle is not stepped further.

#include "core/engines/sweep/cpu_sweep.hpp"

#include <fmt/core.h>

#include "core/engines/sweep/small_universe.hpp"
#include "core/kernel/catalog.hpp"
#include "core/kernel/simd/backend.hpp"
#include "lightcone/error.hpp"

namespace lightcone {
namespace {

constexpr std::int64_t max_cells = 1024 * 1024;

bool is_small(const Topology& grid) {
  const bool plain = grid.kind == Topology::Kind::plane || grid.kind == Topology::Kind::torus;
  return plain && grid.finite() && grid.width <= max_cells / grid.height;
}

using Outcome = CycleSearch::Outcome;

// Empty where it was stopped.
std::optional<SweepResult> finish_run(SmallUniverse& universe, const SweepJob& job,
                                      const StopCondition& stop) {
  CycleSearch search(universe, universe.save());
  SweepResult result;
  Outcome outcome = job.until == SweepStop::stable ? search.find_cycle(job.cap, stop)
                                                   : search.look_for_period(job.cap, stop);
  if (outcome == Outcome::stopped) return std::nullopt;
  if (job.until == SweepStop::extinct && universe.report().population == 0) {
    outcome = search.rewind_to_first(job.rule.flashes() ? 2 : 1, stop);
    result.stop = SweepStop::extinct;
  } else if (outcome == Outcome::found && job.until == SweepStop::stable) {
    result = {.stop = SweepStop::stable, .period = search.period()};
  } else if (outcome == Outcome::found && !universe.skip_to(job.cap, search.period(), stop)) {
    outcome = Outcome::stopped;
  }
  if (outcome == Outcome::stopped) return std::nullopt;
  const SweepReport last = universe.report();
  return SweepResult{result.stop, universe.generation(),  result.period, last.population,
                     last.box,    universe.take_reports()};
}

class CpuSweep final : public Sweep {
 public:
  explicit CpuSweep(const SimdBackend& simd) : simd_(simd) {}

  std::string_view name() const override { return "sweep"; }
  std::size_t preferred_soups() const override { return 1; }

  std::vector<SweepResult> run(const SweepJob& job, std::span<const SweepSoup> soups,
                               const StopCondition& stop) override {
    require_valid(job, soups);
    if (!is_small(job.rule.topology)) {
      throw UsageError(fmt::format("a sweep needs a torus or a plane of at most {} cells", max_cells));
    }
    if (!kernel_ || job.rule != rule_) {
      kernel_ = make_kernel(job.rule, simd_);
      rule_ = job.rule;
    }
    SmallUniverse universe(job, *kernel_, simd_.vector_bytes);
    std::vector<SweepResult> results;
    for (const SweepSoup& soup : soups) {
      if (results.empty() ? stop.met() : stop.met_between_steps()) break;
      universe.load(soup);
      std::optional<SweepResult> result =
          finish_run(universe, job, {.interrupt = stop.interrupt, .deadline = stop.deadline});
      if (!result) break;
      results.push_back(std::move(*result));
    }
    return results;
  }

 private:
  const SimdBackend& simd_;
  Rule rule_;
  std::unique_ptr<Kernel> kernel_;  // for that rule
};

}  // namespace

std::unique_ptr<Sweep> make_cpu_sweep(std::string_view simd) {
  return std::make_unique<CpuSweep>(find_simd(simd));
}

bool suits_cpu_sweep(const SweepJob& job) {
  if (!is_small(job.rule.topology) || job.rule.family() == Rule::Family::table) return false;
  // A long, thin grid fills few of the lattice's bits or lanes, and is too large to stay in cache.
  const auto [short_side, long_side] = std::minmax(job.rule.topology.width, job.rule.topology.height);
  if (short_side < 64 && long_side > 1024) return false;
  // The engines step only where there is life, which pays for a small soup on a large grid.
  const std::int64_t cells = short_side * long_side;
  return cells <= 256 * 256 || 16 * job.soup_width * job.soup_height >= cells;
}

}  // namespace lightcone
