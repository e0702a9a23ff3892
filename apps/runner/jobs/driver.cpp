#include "apps/runner/jobs/driver.hpp"

#include <fmt/core.h>

#include "apps/common/console.hpp"
#include "apps/runner/checkpoint/archive.hpp"
#include "apps/runner/interruption.hpp"
#include "apps/runner/progress_bar.hpp"

namespace lightcone::app {
namespace {

// How soon a signal is noticed.
constexpr std::chrono::milliseconds heartbeat{20};

// Threads that end, however the coordinator does.
struct Crew {
  Ledger& ledger;
  std::vector<std::jthread> threads;

  ~Crew() { ledger.close(); }
};

class Coordinator {
 public:
  Coordinator(Job& job, const JobOptions& options)
      : job_(job), options_(options), checkpoint_(options.checkpoint, [&] { return job.identity(); }) {
    checkpoint_.load([this](InputArchive& archive) {
      archive(done_);
      job_.load(archive);
    });
    job.prepare();
  }

  int run(const std::vector<std::unique_ptr<Worker>>& workers,
          const std::function<void(Ledger&)>& serve_others) {
    StopCondition stop{.interrupt = &catch_interruptions()};
    if (options_.time_limit) stop.deadline = Clock::now() + *options_.time_limit;
    Ledger ledger(done_, job_.items());
    ledger.set_hint(job_.hint());
    Crew crew{ledger};
    if (serve_others) crew.threads.emplace_back(serve_others, std::ref(ledger));
    for (const auto& worker : workers) {
      crew.threads.emplace_back(employ, std::ref(*worker), std::cref(ledger.closed()),
                                [&](Delivery delivery) { return ledger.exchange(std::move(delivery)); });
    }
    const Failure early_end = consume_results(ledger, stop);
    ledger.close();
    return conclude(early_end);
  }

 private:
  Failure consume_results(Ledger& ledger, const StopCondition& stop) {
    const std::uint64_t resumed_at = done_;
    ProgressBar bar({job_.item_name(), options_.endless ? std::nullopt : std::optional<BigInt>(job_.items()),
                     options_.time_limit, resumed_at});
    while (done_ < job_.items()) {
      if (stop.interrupted()) return {exit_status::interrupted_by(interrupting_signal())};
      if (stop.met()) return {exit_status::limit_reached};
      if (std::optional<Harvest> harvest = ledger.collect(Clock::now() + heartbeat)) {
        if (job_.prints_as_it_goes()) bar.clear();
        job_.consume(std::move(harvest->bytes));
        done_ += harvest->count;
        ledger.set_hint(job_.hint());
        if (done_ < job_.items() && StopCondition::has_passed(checkpoint_.next_save())) save();
      } else if (Failure failure = ledger.failure(); failure.status != exit_status::done) {
        return failure;
      }
      if (bar.due()) bar.show(done_);
    }
    return {};
  }

  // It does not wait for the workers: a scheduler may leave only a second after its signal.
  int conclude(const Failure& early_end) {
    if (!early_end.message.empty()) {
      print_message(early_end.message);
      if (done_ == 0) return early_end.status;  // and earlier files stay as they were
    }
    // Neither failure may cost the other's result.
    const bool saved = succeeds([this] { save(); });
    const int finished = job_.finish();
    if (early_end.status != exit_status::done) {
      print_message(
          fmt::format("stopped after {} {}{}", done_, job_.item_name(),
                      checkpoint_.enabled() && saved ? "; the same command goes on from there" : ""));
    }
    if (!saved) return exit_status::failed;
    return early_end.status != exit_status::done ? early_end.status : finished;
  }

  void save() {
    checkpoint_.save([this](OutputArchive& archive) {
      archive(done_);
      job_.save(archive);
    });
  }

  Job& job_;
  const JobOptions& options_;
  Checkpoint checkpoint_;
  std::uint64_t done_ = 0;
};

}  // namespace

int run_job(Job& job, const JobOptions& options) { return run_job_with(job, options, {}); }

int run_job_with(Job& job, const JobOptions& options, const std::function<void(Ledger&)>& serve_others) {
  const std::vector<std::unique_ptr<Worker>> workers = job.hire(own_resources(options.resources));
  return Coordinator(job, options).run(workers, serve_others);
}

SimulationOptions own_resources(SimulationOptions options, int sharing_cores, int sharing_memory) {
  if (options.threads == 0) options.threads = std::max(1, available_threads() / sharing_cores);
  if (options.memory == 0) options.memory = default_memory_budget() / sharing_memory;
  return options;
}

void employ(Worker& worker, const std::atomic<bool>& cancelled,
            const std::function<Assignment(Delivery)>& exchange) {
  for (Delivery delivery;;) {
    delivery.least_items = worker.least_items();
    const auto [unit, seconds] = exchange(std::move(delivery));
    if (unit.count == 0) return;
    delivery = {unit};
    const Clock::time_point start = Clock::now();
    const auto allowed = std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
    try {
      delivery.harvest = worker.perform(unit, {.interrupt = &cancelled, .pause = start + allowed});
    } catch (const std::exception& error) {
      delivery.failure = failure_of(error);
    }
    delivery.seconds = std::chrono::duration<double>(Clock::now() - start).count();
  }
}

}  // namespace lightcone::app
