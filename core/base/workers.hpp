#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>

namespace lightcone {

// The cores that this process is allowed to use.
int available_threads();

// A fixed number of TBB threads. They start on first use, so a small job never pays for them.
// One caller at a time.
class Workers {
 public:
  // 0 means `available_threads()`, once there has been enough work to repay starting them. More
  // threads than cores is allowed.
  explicit Workers(int threads = 0);
  ~Workers();

  int count() const { return count_; }

  // Calls body(index, worker) for each index below `size`, where worker < count() is unique among
  // the calls under way. A single index or a single worker stays on the calling thread.
  void for_each(std::size_t size, const std::function<void(std::size_t, int)>& body);

 private:
  struct Arena;
  int count_;
  std::chrono::nanoseconds patience_;  // what is left of the time to work alone
  std::unique_ptr<Arena> arena_;
};

}  // namespace lightcone
