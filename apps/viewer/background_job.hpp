#pragma once

#include <atomic>
#include <future>
#include <memory>
#include <optional>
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

  // Cancels any earlier work. That may be slow to notice, so it is the new thread that waits for it.
  void start(std::function<Result(const StopCondition&)> work) {
    cancel();
    cancelled_ = std::make_shared<std::atomic<bool>>(false);
    std::packaged_task<Result(const StopCondition&)> task(std::move(work));
    outcome_ = task.get_future();
    thread_ = std::jthread(
        [this, task = std::move(task), cancelled = cancelled_, earlier = std::move(thread_)]() mutable {
          earlier = {};
          task({cancelled.get()});
          wake_();
        });
  }

  void cancel() { *cancelled_ = true; }

  // Cancels the work, whose outcome is then never collected.
  void abandon() {
    cancel();
    outcome_ = {};
  }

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
  std::shared_ptr<std::atomic<bool>> cancelled_ = std::make_shared<std::atomic<bool>>(false);
  std::future<Result> outcome_;
  std::jthread thread_;
};

}  // namespace lightcone
