#pragma once

#include <atomic>
#include <future>
#include <thread>

#include "core/engines/progress.hpp"

namespace lightcone {

// One piece of work at a time, on a thread of its own.
template <class Result>
class BackgroundJob {
 public:
  // `wake` is called on that thread when the work has ended.
  explicit BackgroundJob(std::function<void()> wake) : wake_(std::move(wake)) {}
  ~BackgroundJob() { cancel(); }

  // Cancels any earlier work, and waits for it.
  void start(std::function<Result(const StopCondition&)> work) {
    cancel();
    thread_ = {};
    cancelled_ = false;
    std::packaged_task<Result(const StopCondition&)> task(std::move(work));
    outcome_ = task.get_future();
    thread_ = std::jthread([this, task = std::move(task)]() mutable {
      task({&cancelled_});
      wake_();
    });
  }

  void cancel() { cancelled_ = true; }
  bool busy() const { return outcome_.valid(); }
  void wake() const { wake_(); }

  // Once the work has ended, gives what it returned or throws what it threw.
  std::optional<Result> collect() {
    if (!busy() || outcome_.wait_for(Clock::duration::zero()) != std::future_status::ready)
      return std::nullopt;
    return outcome_.get();
  }

 private:
  std::function<void()> wake_;
  std::atomic<bool> cancelled_ = false;
  std::future<Result> outcome_;
  std::jthread thread_;
};

}  // namespace lightcone
