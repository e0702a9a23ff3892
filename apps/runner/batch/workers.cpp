// A batch's runs go one of three ways. Soups on a small grid go to a sweep, on the GPU
// where that pays. Others have a Simulation each, and a worker's share of the threads and the memory.
// One that is large, or outgrows that share, waits until it can have them all.

#include "apps/runner/batch/workers.hpp"

#include <mutex>
#include <shared_mutex>

#include "apps/runner/checkpoint/archive.hpp"
#include "apps/runner/course.hpp"
#include "core/engines/cuda/cuda_engine.hpp"
#include "core/engines/sweep/cpu_sweep.hpp"
#include "lightcone/error.hpp"

namespace lightcone::app {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr double large_soup_cells = 8192.0 * 8192;
constexpr std::uintmax_t large_file_bytes = std::uintmax_t{32} << 20;

// A rule's kernel can take longer to make than a small run does, so a Simulation is used again, unless
// it has had time to take much memory.
constexpr Seconds longest_run_to_keep{0.1};

// A GPU takes most of a second to start, and is slower than a core at any one soup.
constexpr double seconds_that_repay_a_gpu = 2;
constexpr std::uint64_t least_gpu_soups = 2048;

// Results are in memory until a call of a sweep returns.
constexpr std::uint64_t most_gpu_rows = 1 << 21;
constexpr std::uint64_t most_cpu_rows = 1 << 12;

// The cores and the memory of this process.
struct Machine {
  SimulationOptions whole;
  SimulationOptions share;
  std::mutex queue;  // keeps a run that waits to be alone from being overtaken for ever
  std::shared_mutex occupied;

  template <class Lock>
  Lock enter() {
    const std::lock_guard turn(queue);
    return Lock(occupied);
  }
};

std::optional<SweepJob> sweep_job(const BatchPlan& plan, std::uint64_t run) {
  const Limits& limits = plan.limits();
  const std::optional<Rule>& rule = plan.rule(plan.setting_of(run));
  if (!rule || !plan.has_soups() || limits.time_limit || limits.cap() >= SweepJob::max_cap)
    return std::nullopt;
  const Soup soup = plan.soup(run);
  return SweepJob{*rule,        soup.width,
                  soup.height,  limits.cap().get_si(),
                  limits.until, clamp_to_int64(limits.every.value_or(0), 0, SweepJob::max_cap)};
}

class BatchWorker final : public Worker {
 public:
  BatchWorker(const BatchPlan& plan, const std::vector<Column>& columns, const ResultsForm& form,
              std::shared_ptr<Machine> machine, bool may_use_gpu)
      : plan_(plan),
        results_(plan, columns, form),
        machine_(std::move(machine)),
        cpu_sweep_(make_cpu_sweep(machine_->whole.simd)),
        may_use_gpu_(may_use_gpu) {}

  std::uint64_t least_items() const override { return gpu_is_busy_ ? gpu_soups() : 1; }

  Harvest perform(const Unit& unit, const StopCondition& stop) override {
    std::uint64_t next = unit.first;
    do {
      const std::uint64_t end_of_rule = (next / plan_.runs_per_rule() + 1) * plan_.runs_per_rule();
      next += perform_some(next, std::min(unit.end(), end_of_rule) - next, end_of_rule - next, stop);
    } while (next < unit.end() && !stop.met_between_steps() && !results_.is_full());
    return {next - unit.first, pack(results_.take())};
  }

 private:
  bool is_forced(std::string_view engine) const { return machine_->whole.engine == engine; }

  std::uint64_t gpu_soups() const {
    return std::clamp<std::uint64_t>(most_gpu_rows / plan_.most_rows_of_a_run(), 1,
                                     gpu_sweep_->preferred_soups());
  }

  // Does some of `count` runs of one rule, which has `left` in all, and says how many.
  std::uint64_t perform_some(std::uint64_t first, std::uint64_t count, std::uint64_t left,
                             const StopCondition& stop) {
    const std::optional<SweepJob> job = sweep_job(plan_, first);
    gpu_is_busy_ = job && suits_gpu(*job, left);
    try {
      if (gpu_is_busy_ && !gpu_sweep_) gpu_sweep_ = make_cuda_sweep();
      if (job && gpu_is_busy_ && (is_forced("cuda") || count >= least_gpu_soups)) {
        return sweep(*gpu_sweep_, *job, first, std::min(count, gpu_soups()), stop);
      }
    } catch (const GpuError&) {
      if (is_forced("cuda")) throw;
      may_use_gpu_ = gpu_is_busy_ = false;
    }
    const Clock::time_point start = Clock::now();
    const std::uint64_t done =
        job && is_forced("auto") && suits_cpu_sweep(*job)
            ? sweep(*cpu_sweep_, *job, first, std::min(count, most_cpu_rows / plan_.most_rows_of_a_run() + 1),
                    stop)
            : simulate(first, stop);
    cpu_time_ += Clock::now() - start;
    cpu_runs_ += done;
    return done;
  }

  bool suits_gpu(const SweepJob& job, std::uint64_t left) const {
    if (!may_use_gpu_) return false;
    if (!is_forced("cuda")) {
      const double seconds_each = cpu_time_.count() / static_cast<double>(cpu_runs_ + 1);
      const double seconds_left = seconds_each * static_cast<double>(left) / machine_->whole.threads;
      const bool repays = gpu_sweep_ || seconds_left > seconds_that_repay_a_gpu;
      if (!repays || std::min(left, most_gpu_rows / plan_.most_rows_of_a_run()) < least_gpu_soups)
        return false;
    }
    return cuda_may_run(job);
  }

  std::uint64_t sweep(Sweep& sweep, const SweepJob& job, std::uint64_t first, std::uint64_t count,
                      const StopCondition& stop) {
    std::vector<SweepSoup> soups;
    soups.reserve(count);
    for (std::uint64_t run = first; run < first + count; ++run) {
      const Soup soup = plan_.soup(run);
      soups.push_back({soup.seed, soup.density});
    }
    const Clock::time_point start = Clock::now();
    const std::vector<SweepResult> results = sweep.run(job, soups, stop);
    const Clock::duration stepping = Clock::now() - start;

    // A run's time is its share of the call's, by generations.
    double generations = 1;
    for (const SweepResult& result : results) generations += static_cast<double>(result.generation);
    const std::string rule = job.rule.name();
    const auto report_of = [&](std::int64_t generation, const SweepReport& cells) {
      return RunReport{.rule = rule,
                       .engine = sweep.name(),
                       .generation = generation,
                       .population = cells.population,
                       .box = cells.population != 0 ? std::optional(Box::of(cells.box)) : std::nullopt,
                       .stepping = Seconds(stepping) * (static_cast<double>(generation) / generations)};
    };
    std::uint64_t run = first;
    for (const SweepResult& result : results) {
      std::vector<RunReport> reports;
      for (const SweepReport& cells : result.reports) {
        const std::int64_t generation = job.every * std::ssize(reports);
        if (generation < result.generation) reports.push_back(report_of(generation, cells));
      }
      RunReport last = report_of(result.generation, {result.population, result.box});
      last.stop = stop_name(result.stop);
      if (result.period != 0) last.period = result.period;
      results_.add_run(run++, reports, last, reports.size() < result.reports.size());
    }
    return results.size();
  }

  std::uint64_t simulate(std::uint64_t run, const StopCondition& stop) {
    try {
      std::error_code ignored;
      const bool is_large = !plan_.has_soups() &&
                            std::filesystem::is_regular_file(plan_.file(run), ignored) &&
                            std::filesystem::file_size(plan_.file(run), ignored) > large_file_bytes;
      std::optional<Start> start;
      if (!is_large && machine_->share.memory < machine_->whole.memory) {
        const auto among_others = machine_->enter<std::shared_lock<std::shared_mutex>>();
        start = load(run);
        try {
          return follow(run, *start, machine_->share, stop);
        } catch (const LimitError&) {
        } catch (const InputError&) {
        }
      }
      const auto alone = machine_->enter<std::unique_lock<std::shared_mutex>>();
      return follow(run, start ? std::move(*start) : load(run), machine_->whole, stop);
    } catch (const Error& error) {
      // With soups such an error is the command's, and all runs of the rule would have it.
      const bool is_the_commands = dynamic_cast<const UsageError*>(&error) != nullptr && plan_.has_soups();
      if (is_the_commands || dynamic_cast<const GpuError*>(&error) != nullptr) throw;
      simulation_.reset();
      results_.add_error(run, error.what());
      return 1;
    }
  }

  Start load(std::uint64_t run) const {
    if (plan_.has_soups())
      return {{.rule = plan_.rule(plan_.setting_of(run)).value_or(Rule{})}, plan_.soup(run)};
    ReadOptions reading = plan_.reading(run);
    reading.memory = machine_->whole.memory;
    return {open_pattern(plan_.file(run), reading)};
  }

  // Throws a LimitError where the run outgrows less than the whole memory.
  std::uint64_t follow(std::uint64_t run, Start start, const SimulationOptions& options,
                       const StopCondition& stop) {
    const BigInt first = start.pattern.generation;
    const Clock::time_point begun = Clock::now();
    if (simulation_ && simulation_options_ == &options && simulation_->rule() == start.pattern.rule) {
      simulation_->restart(start);
    } else {
      simulation_.reset();
      simulation_ = std::make_unique<Simulation>(std::move(start), options);
      simulation_options_ = &options;
    }
    std::vector<RunReport> reports;
    const Limits& limits = plan_.limits();
    const auto keep = [&](const RunReport& report) { reports.push_back(report); };
    const Ending ending = Course(*simulation_, options, limits, {keep}).follow(stop.interrupt);
    const bool outgrew_share = !ending.message.empty() && options.memory < machine_->whole.memory;
    if (outgrew_share) throw LimitError(ending.message);
    if (stop.interrupted()) return 0;
    results_.add_run(run, reports, ending.report,
                     limits.every && ending.report.generation - first == *limits.every * reports.size());
    if (Clock::now() - begun > longest_run_to_keep) simulation_.reset();
    return 1;
  }

  const BatchPlan& plan_;
  ResultsWriter results_;
  std::shared_ptr<Machine> machine_;
  std::unique_ptr<Simulation> simulation_;
  const SimulationOptions* simulation_options_ = nullptr;
  std::unique_ptr<Sweep> cpu_sweep_;
  std::unique_ptr<Sweep> gpu_sweep_;
  bool may_use_gpu_;
  bool gpu_is_busy_ = false;
  Seconds cpu_time_{};
  std::uint64_t cpu_runs_ = 0;
};

}  // namespace

std::vector<std::unique_ptr<Worker>> hire_batch_workers(const BatchPlan& plan, const ResultsForm& form,
                                                        const SimulationOptions& resources) {
  require_known_engine(resources.engine);
  const Soup soup = plan.has_soups() ? plan.soup(0) : Soup{};
  const bool one_at_a_time =
      resources.engine == "cuda" ||
      static_cast<double>(soup.width) * static_cast<double>(soup.height) >= large_soup_cells;
  const int count =
      one_at_a_time ? 1 : static_cast<int>(std::min<std::uint64_t>(resources.threads, plan.runs()));

  const auto machine = std::make_shared<Machine>();
  machine->whole = machine->share = resources;
  machine->share.threads /= count;
  machine->share.memory = std::max<std::uint64_t>(1, resources.memory / count);
  const bool may_use_gpu = resources.engine == "cuda" || resources.engine == "auto";
  const std::vector<Column> columns = plan.columns();
  std::vector<std::unique_ptr<Worker>> workers;
  workers.reserve(count);
  for (int index = 0; index < count; ++index) {
    workers.push_back(std::make_unique<BatchWorker>(plan, columns, form, machine, may_use_gpu && index == 0));
  }
  return workers;
}

}  // namespace lightcone::app
