#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "core/base/big_int.hpp"

namespace lightcone::app {

// What a job is working towards. It ends at whichever limit comes first, and may have neither.
struct Goal {
  std::string unit;  // such as "generations"
  std::optional<BigInt> total;
  std::optional<std::chrono::nanoseconds> time_limit;
  BigInt head_start;  // done before the clock started, by a job that is being resumed
};

// Such as "[#####---------------] 25%  2.50M generations  1.25M/s  6s left".
std::string describe_progress(const Goal& goal, const BigInt& done, double seconds);

// A line on standard error, where that is a terminal and once the job has taken half a second.
class ProgressBar {
 public:
  explicit ProgressBar(Goal goal);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  // Whether `show` would draw now. Cheap.
  bool due() const { return enabled_ && std::chrono::steady_clock::now() >= next_; }

  void show(const BigInt& done);

  // Call it before other output. The bar comes back with a later `show`.
  void clear();

 private:
  Goal goal_;
  bool enabled_;
  bool visible_ = false;
  std::chrono::steady_clock::time_point start_;
  std::chrono::steady_clock::time_point next_;
};

}  // namespace lightcone::app
