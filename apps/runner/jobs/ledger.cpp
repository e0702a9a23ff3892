#include "apps/runner/jobs/ledger.hpp"

#include <algorithm>

namespace lightcone::app {
namespace {

// Units last long enough that the coordinator hears from at most about this many a second, however
// many workers there are.
constexpr double most_units_per_second = 2000;
constexpr double least_unit_seconds = 0.02;

// A unit's size is a guess from the one before, whose items may have been quicker.
constexpr double most_growth = 8;
constexpr double patience = 4;

}  // namespace

Ledger::Ledger(std::uint64_t done, std::uint64_t items, std::size_t most_waiting_bytes)
    : most_waiting_bytes_(most_waiting_bytes), collected_(done), items_(items) {
  if (done < items) unassigned_[done] = items;
}

void Ledger::accept(Delivery& delivery) {
  const std::lock_guard lock(mutex_);
  const Unit& unit = delivery.unit;
  if (delivery.failure.status != 0) {
    if (failure_.status == 0) failure_ = delivery.failure;
    result_ready_.notify_one();
    return;
  }
  if (unit.count == 0) ++workers_;
  if (delivery.harvest.count < unit.count) {
    unassigned_[unit.first + delivery.harvest.count] = unit.end();
    work_freed_.notify_all();
  }
  if (delivery.harvest.count == 0) return;
  Harvest& kept = waiting_[unit.first] = {delivery.harvest.count, std::move(delivery.harvest.bytes)};
  waiting_bytes_ += bytes_of(kept);
  if (unit.first == collected_) result_ready_.notify_one();
}

std::optional<Assignment> Ledger::assign(const Delivery& last) {
  if (closed_ || last.failure.status != 0) return Assignment{};
  if (unassigned_.empty()) return std::nullopt;
  const auto [first, end] = *unassigned_.begin();
  // What lies ahead of the coordinator's next item would only add to the results that wait.
  const std::size_t most_bytes = most_waiting_bytes_ * (1 + workers_ / 64);
  if (waiting_bytes_ > most_bytes && first != collected_) return std::nullopt;

  const double seconds = std::max(least_unit_seconds, static_cast<double>(workers_) / most_units_per_second);
  const double in_time =
      static_cast<double>(last.harvest.count) * std::min(most_growth, seconds / (last.seconds + 1e-9));
  const std::uint64_t fair_share = (items_ - first) / (2 * workers_);  // so that all end together
  const std::uint64_t wanted =
      std::max(last.least_items, std::min(static_cast<std::uint64_t>(in_time), fair_share));
  const Unit unit{first, std::min(wanted, end - first), hint_};
  unassigned_.erase(unassigned_.begin());
  if (unit.end() < end) unassigned_[unit.end()] = end;
  return Assignment{unit, patience * seconds};
}

std::optional<Assignment> Ledger::try_assign(const Delivery& last) {
  const std::lock_guard lock(mutex_);
  return assign(last);
}

Assignment Ledger::exchange(Delivery delivery) {
  accept(delivery);
  for (std::unique_lock lock(mutex_);; work_freed_.wait(lock)) {
    if (const std::optional<Assignment> assignment = assign(delivery)) return *assignment;
  }
}

std::optional<Harvest> Ledger::collect(Clock::time_point deadline) {
  std::unique_lock lock(mutex_);
  result_ready_.wait_until(lock, deadline,
                           [this] { return waiting_.contains(collected_) || failure_.status != 0; });
  auto entry = waiting_.extract(collected_);
  if (!entry) return std::nullopt;
  waiting_bytes_ -= bytes_of(entry.mapped());
  collected_ += entry.mapped().count;
  if (!unassigned_.empty()) work_freed_.notify_all();
  return std::move(entry.mapped());
}

Failure Ledger::failure() const {
  const std::lock_guard lock(mutex_);
  return failure_;
}

void Ledger::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  work_freed_.notify_all();
}

}  // namespace lightcone::app
