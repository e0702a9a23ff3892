// The host's side of a sweep on the card. sweep_soups.hpp has the method.

#include <fmt/core.h>

#include "core/engines/cuda/cuda_engine.hpp"
#include "core/engines/cuda/support.hpp"

namespace lightcone {
namespace gpu {
namespace {

bool has_sweep(const Rule& rule) {
  const Topology& grid = rule.topology;
  return rule.birth_survival() && has_grid(grid) && grid.width * grid.height <= max_cuda_sweep_cells;
}

class CudaSweep final : public Sweep {
 public:
  CudaSweep(std::shared_ptr<Device> device, const CycleSearchLimits& limits)
      : device_(std::move(device)), limits_(limits) {}

  std::string_view name() const override { return "cuda"; }

  // Enough that the last, longest runs are a small part of the time.
  std::size_t preferred_soups() const override { return 32 * resident_warps(); }

  std::vector<SweepResult> run(const SweepJob& job, std::span<const SweepSoup> soups,
                               const StopCondition& stop) override {
    require_valid(job, soups);
    if (!has_sweep(job.rule)) {
      throw UsageError(
          fmt::format("a sweep on the GPU needs a B/S rule on a torus or a plane of at most {} cells",
                      max_cuda_sweep_cells));
    }
    // Reports need room as far as the cap, however soon a run ends.
    constexpr std::int64_t most_reports = 1 << 26;
    const std::size_t chunk = std::clamp<std::int64_t>(most_reports / (reports_by(job, job.cap) + 1), 1,
                                                       4 * static_cast<std::int64_t>(preferred_soups()));
    std::vector<SweepResult> results;
    results.reserve(soups.size());
    while (results.size() < soups.size() && !stop.met()) {
      run_chunk(job, soups.subspan(results.size(), std::min(chunk, soups.size() - results.size())), stop,
                results);
    }
    return results;
  }

 private:
  std::int64_t resident_warps() const {
    return device_->multiprocessors() * SweepSoups::warps_per_multiprocessor;
  }

  static std::int64_t reports_by(const SweepJob& job, std::int64_t generation) {
    return job.every == 0 ? 0 : generation / job.every + 1;
  }

  // Appends the results of all the soups or, if it is stopped, of the first so many.
  void run_chunk(const SweepJob& job, std::span<const SweepSoup> soups, const StopCondition& stop,
                 std::vector<SweepResult>& results) {
    const BirthSurvival counts = job.rule.birth_survival().value_or(conways_life);
    const SmallGrid grid{static_cast<int>(job.rule.topology.width),
                         static_cast<int>(job.rule.topology.height), job.rule.topology.wraps_x(),
                         find_tuned_rule(counts), RulePolynomial(counts)};
    const auto count = static_cast<std::int64_t>(soups.size());
    const std::int64_t warp_words = std::int64_t{slot::count} * grid.words();
    const auto affordable = static_cast<std::int64_t>(device_->free_bytes() / 2 / sizeof(Word)) / warp_words;
    const std::int64_t warps = std::clamp<std::int64_t>(affordable, 1, std::min(count, resident_warps()));
    const std::int64_t reports = reports_by(job, job.cap) * count;
    require_room(*device_, "the sweep",
                 static_cast<double>(warps * warp_words) * sizeof(Word) +
                     static_cast<double>(reports) * sizeof(Tally));

    std::vector<SoupBits> bits;
    bits.reserve(count);
    for (const SweepSoup& soup : soups) bits.emplace_back(soup.seed, soup.density);
    const auto soups_on_card = device_->allocate<SoupBits>(count);
    const auto outcomes_on_card = device_->allocate<SoupOutcome>(count);
    const auto reports_on_card = device_->allocate<Tally>(reports);
    const auto states = device_->allocate<Word>(warps * warp_words);
    const auto logs = device_->allocate<std::uint64_t>(warps * limits_.log_size);
    device_->upload(soups_on_card.get(), bits.data(), count * sizeof(SoupBits));
    device_->run(SweepSoups{grid, soup_area(job.rule.topology, job.soup_width, job.soup_height), job.cap,
                            job.until, job.every, soups_on_card.get(), count, outcomes_on_card.get(),
                            reports_on_card.get(), states.get(), logs.get(), limits_},
                 warps, [&] { return stop.met(); });

    std::vector<SoupOutcome> outcomes = fetch(outcomes_on_card.get(), count);
    outcomes.erase(std::ranges::find(outcomes, false, &SoupOutcome::finished), outcomes.end());
    if (outcomes.empty()) return;
    const std::int64_t longest = std::ranges::max(outcomes, {}, &SoupOutcome::generation).generation;
    const std::vector<Tally> tallies = fetch(reports_on_card.get(), reports_by(job, longest) * count);
    const auto box_of = [&](const Tally& tally) {
      return tally.population != 0 ? tally.box().moved(job.rule.topology.bounds().corner()) : Rect{};
    };
    for (std::size_t soup = 0; soup < outcomes.size(); ++soup) {
      const SoupOutcome& outcome = outcomes[soup];
      SweepResult& result = results.emplace_back(SweepResult{
          outcome.stop, outcome.generation, outcome.period, outcome.tally.population, box_of(outcome.tally)});
      result.reports.resize(reports_by(job, result.generation));
      for (std::size_t report = 0; report < result.reports.size(); ++report) {
        const Tally& tally = tallies[report * count + soup];
        result.reports[report] = {tally.population, box_of(tally)};
      }
    }
  }

  template <class T>
  std::vector<T> fetch(const T* on_card, std::int64_t count) {
    std::vector<T> values(count);
    if (count != 0) device_->download(values.data(), on_card, count * sizeof(T));
    return values;
  }

  std::shared_ptr<Device> device_;
  CycleSearchLimits limits_;
};

}  // namespace
}  // namespace gpu

bool cuda_may_run(const SweepJob& job) { return gpu::has_sweep(job.rule) && gpu::may_have_card(); }

std::unique_ptr<Sweep> make_cuda_sweep(std::shared_ptr<gpu::Device> device,
                                       const gpu::CycleSearchLimits& limits) {
  return std::make_unique<gpu::CudaSweep>(device ? std::move(device) : gpu::open_device(), limits);
}

}  // namespace lightcone
