#pragma once

#include <atomic>
#include <chrono>
#include <functional>

#include "core/base/big_int.hpp"

namespace lightcone {

using Clock = std::chrono::steady_clock;

// When to give up early. Any thread may ask.
struct StopCondition {
  const std::atomic<bool>* interrupt = nullptr;
  Clock::time_point deadline = Clock::time_point::max();

  // A gentler deadline, which lets an engine finish the step that it has begun.
  Clock::time_point pause = Clock::time_point::max();

  bool interrupted() const { return interrupt != nullptr && interrupt->load(std::memory_order_relaxed); }
  bool met() const { return interrupted() || has_passed(deadline); }
  bool met_between_steps() const { return interrupted() || has_passed(std::min(deadline, pause)); }

  static bool has_passed(Clock::time_point time) {
    return time != Clock::time_point::max() && Clock::now() >= time;
  }
};

// One request to advance, and how far it has got. It is kept up to date as the engine goes, so
// it is right even where the engine throws.
class Progress {
 public:
  // `observer` hears of each batch of generations, on the thread that called the engine.
  explicit Progress(BigInt generations, bool odd_generation = false, StopCondition stop = {},
                    std::function<void(const BigInt&)> observer = {})
      : remaining_(std::move(generations)),
        odd_generation_(odd_generation),
        stop_(stop),
        observer_(std::move(observer)) {}

  // Of the generation that the universe is at now.
  bool odd_generation() const { return odd_generation_; }

  const BigInt& remaining() const { return remaining_; }
  std::int64_t remaining_up_to(std::int64_t most) const { return clamp_to_int64(remaining_, 0, most); }
  const StopCondition& stop() const { return stop_; }
  bool should_continue() const { return remaining_ > 0 && !stop_.met_between_steps(); }

  // By value: an engine that finishes at a stroke passes `remaining()`.
  void record(BigInt generations) {  // NOLINT(performance-unnecessary-value-param)
    remaining_ -= generations;
    odd_generation_ = odd_generation_ != is_odd(generations);
    if (observer_) observer_(generations);
  }

 private:
  BigInt remaining_;
  bool odd_generation_;
  StopCondition stop_;
  std::function<void(const BigInt&)> observer_;
};

}  // namespace lightcone
