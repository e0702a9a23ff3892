#pragma once

#include <atomic>
#include <condition_variable>
#include <map>
#include <mutex>
#include <optional>

#include "apps/common/exit_status.hpp"
#include "apps/runner/jobs/job.hpp"

namespace lightcone::app {

// What a worker brings when it asks for a unit. At first it has none.
struct Delivery {
  Unit unit;
  Harvest harvest;
  double seconds = 0;
  std::uint64_t least_items = 1;
  Failure failure;  // ends the job, unless its status is 0
};

// A count of 0 dismisses the worker.
struct Assignment {
  Unit unit;
  double seconds = 0;  // after which it should hand back what it has not begun
};

// Hands out the items of a job and puts the results back in order. Any thread may call it.
class Ledger {
 public:
  // Results that wait for an earlier one take about `most_waiting_bytes`; then workers wait too.
  Ledger(std::uint64_t done, std::uint64_t items, std::size_t most_waiting_bytes = std::size_t{32} << 20);

  // For workers. After `accept`, the same delivery says how large a unit suits the worker.
  void accept(Delivery& delivery);
  std::optional<Assignment> try_assign(const Delivery& last);  // empty: ask again later
  Assignment exchange(Delivery delivery);                      // both, and waits if it must

  // For the coordinator. The next result in order, unless that does not come by the deadline.
  std::optional<Harvest> collect(Clock::time_point deadline);
  Failure failure() const;
  void set_hint(std::int64_t hint) { hint_ = hint; }

  // Dismisses the workers.
  void close();
  const std::atomic<bool>& closed() const { return closed_; }

 private:
  std::optional<Assignment> assign(const Delivery& last);
  static std::size_t bytes_of(const Harvest& harvest) { return harvest.bytes.capacity() + 128; }

  mutable std::mutex mutex_;
  std::condition_variable work_freed_;
  std::condition_variable result_ready_;
  std::map<std::uint64_t, std::uint64_t> unassigned_;  // from a first item to the end of its stretch
  std::map<std::uint64_t, Harvest> waiting_;           // by first item
  std::size_t waiting_bytes_ = 0;
  std::size_t most_waiting_bytes_;
  std::uint64_t collected_;
  std::uint64_t items_;
  std::uint64_t workers_ = 0;
  Failure failure_;
  std::atomic<std::int64_t> hint_ = 0;
  std::atomic<bool> closed_ = false;
};

}  // namespace lightcone::app
