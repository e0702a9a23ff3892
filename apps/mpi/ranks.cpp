#include "apps/mpi/ranks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <deque>

#include "apps/common/console.hpp"
#include "apps/runner/checkpoint/archive.hpp"
#include "apps/runner/interruption.hpp"
#include "apps/runner/jobs/driver.hpp"
#include "core/formats/text.hpp"

namespace lightcone::app {

// These two are outside the unnamed namespace so that the archive finds them.
void serialize(auto& archive, Assignment& assignment) {
  archive(assignment.unit.first, assignment.unit.count, assignment.unit.hint, assignment.seconds);
}

void serialize(auto& archive, Delivery& delivery) {
  archive(delivery.unit.first, delivery.unit.count, delivery.harvest.count, delivery.harvest.bytes,
          delivery.seconds, delivery.least_items, delivery.failure.status, delivery.failure.message);
}

namespace {

namespace tag {
constexpr int start = 0;     // from rank 0: empty where there is no job after all
constexpr int delivery = 1;  // to rank 0: a Request
constexpr int close = 2;     // from rank 0: drop what you are doing
constexpr int farewell = 3;  // to rank 0: all my threads have ended
constexpr int reply = 4;     // from rank 0, plus the thread's number: an Assignment
}  // namespace tag

struct Request {
  int thread = 0;
  Delivery delivery;
  int rank = 0;  // not sent

  void serialize(auto& archive) { archive(thread, delivery); }
};

double thread_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

struct Traffic {
  std::uint64_t messages = 0;
  std::uint64_t bytes = 0;
  double seconds = 0;  // of processor time, without the waits
};

// Until the ledger is closed and all the other ranks have left.
Traffic serve(World& world, Ledger& ledger, const std::function<void()>& on_close) {
  Traffic traffic;
  std::deque<Request> waiting;
  bool closed = false;
  Backoff backoff;
  for (int present = world.size() - 1; present > 0;) {
    const double start = thread_seconds();
    std::optional<Message> message = world.try_receive(World::any_rank, tag::delivery);
    if (message) {
      ++traffic.messages;
      traffic.bytes += message->bytes.size();
      Request& request = waiting.emplace_back(unpack<Request>(std::move(message->bytes)));
      request.rank = message->source;
      ledger.accept(request.delivery);
    }
    for (; !waiting.empty(); waiting.pop_front()) {
      const Request& request = waiting.front();
      const std::optional<Assignment> assignment = ledger.try_assign(request.delivery);
      if (!assignment) break;
      world.send(request.rank, tag::reply + request.thread, pack(*assignment));
    }
    if (ledger.closed() && !std::exchange(closed, true)) on_close();
    while (closed && world.try_receive(World::any_rank, tag::farewell)) --present;
    if (message) {
      traffic.seconds += thread_seconds() - start;
      backoff = {};
    } else {
      backoff.sleep();
    }
  }
  return traffic;
}

// Where the ranks of a machine are shown several GPUs, each takes its own.
void choose_gpu(int local_rank) {
  const char* const visible = std::getenv("CUDA_VISIBLE_DEVICES");
  std::string_view list = visible != nullptr ? visible : "";
  std::vector<std::string> gpus;
  while (!list.empty()) gpus.emplace_back(take_until(list, ','));
  if (gpus.size() > 1) ::setenv("CUDA_VISIBLE_DEVICES", gpus[local_rank % gpus.size()].c_str(), 1);
}

}  // namespace

int Rank::take_part(const std::function<int()>& command) {
  choose_gpu(world_.local_rank());
  if (world_.rank() == 0) {
    const int status = command();
    if (!started_) tell_others(tag::start, "");
    return status;
  }
  if (world_.receive(0, tag::start).empty()) return exit_status::done;
  // What rank 0 could do and this one cannot, such as reading a rule's file, would leave it waiting.
  if (const int status = command(); status != exit_status::done) world_.abort(status);
  return exit_status::done;
}

int Rank::run(Job& job, JobOptions options) {
  options.resources = own_resources(options.resources, world_.ranks_on_own_cores(), world_.local_size());
  if (world_.rank() == 0) return coordinate(job, options);
  work(job, options.resources);
  return exit_status::done;
}

void Rank::tell_others(int tag, const std::string& bytes) {
  for (int rank = 1; rank < world_.size(); ++rank) world_.send(rank, tag, bytes);
}

int Rank::coordinate(Job& job, const JobOptions& options) {
  Traffic traffic;
  const double start = thread_seconds();
  const int status = run_job_with(job, options, [&](Ledger& ledger) {
    started_ = true;
    tell_others(tag::start, "go");
    traffic = serve(world_, ledger, [this] { tell_others(tag::close, ""); });
  });
  if (std::getenv("LIGHTCONE_MPI_TRAFFIC") != nullptr) {
    print_message(
        fmt::format("rank 0 took {} messages of {} bytes in all; {:.4f} s to exchange them, {:.4f} s to "
                    "consume all results",
                    traffic.messages, traffic.bytes, traffic.seconds, thread_seconds() - start));
  }
  return status;
}

void Rank::work(const Job& job, const SimulationOptions& resources) {
  const std::atomic<bool>& interrupted = catch_interruptions();
  const std::vector<std::unique_ptr<Worker>> workers = job.hire(resources);
  std::atomic<bool> cancelled = false;
  const auto exchange = [&](int thread, Delivery delivery) {
    if (interrupted) {
      delivery.failure = {exit_status::interrupted_by(interrupting_signal()), "interrupted"};
    }
    if (delivery.failure.status != exit_status::done) {
      delivery.failure.message = fmt::format("rank {}: {}", world_.rank(), delivery.failure.message);
    }
    world_.send(0, tag::delivery, pack(Request{thread, std::move(delivery)}));
    return unpack<Assignment>(world_.receive(0, tag::reply + thread));
  };
  std::vector<std::jthread> threads;
  threads.reserve(workers.size());
  for (int thread = 0; thread < std::ssize(workers); ++thread) {
    threads.emplace_back(employ, std::ref(*workers[thread]), std::cref(cancelled),
                         [&, thread](Delivery delivery) { return exchange(thread, std::move(delivery)); });
  }
  while (!world_.try_receive(0, tag::close)) {
    if (interrupted) cancelled = true;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  cancelled = true;
  threads.clear();
  world_.send(0, tag::farewell, "");
}

}  // namespace lightcone::app
