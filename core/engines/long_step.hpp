#pragma once

#include <atomic>

#include "core/engines/progress.hpp"

namespace lightcone {

// Tells the tasks of one pass over a universe when to give it up. A short pass is always finished,
// so that a caller who interrupts often still gets on.
class LongStep {
 public:
  explicit LongStep(const StopCondition& stop) : stop_(stop) {}

  // Any thread may ask.
  bool should_give_up() {
    if (!given_up() && stop_.met() && Clock::now() - start_ > std::chrono::milliseconds(100))
      given_up_ = true;
    return given_up();
  }

  bool given_up() const { return given_up_.load(std::memory_order_relaxed); }

 private:
  const StopCondition& stop_;
  Clock::time_point start_ = Clock::now();
  std::atomic<bool> given_up_ = false;
};

}  // namespace lightcone
