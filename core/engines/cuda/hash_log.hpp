#pragma once

#include "core/engines/cuda/warp.hpp"

namespace lightcone::gpu {

// Hashes of a run's states at every multiple of an interval, from generation 0 on. When it is full
// the interval doubles and half of them go, so its size is fixed however long the run.
class HashLog {
 public:
  // The capacity is even.
  constexpr HashLog(std::uint64_t* hashes, int capacity, std::int64_t interval)
      : hashes_(hashes), capacity_(capacity), interval_(interval) {}

  constexpr std::int64_t interval() const { return interval_; }

  // The generation whose hash is to be added next.
  constexpr std::int64_t due() const { return size_ * interval_; }

  // The earliest generation with this hash, or -1.
  template <class Warp>
  LIGHTCONE_DEVICE std::int64_t find(Warp& warp, std::uint64_t hash) const {
    int found = size_;
    for (int index = warp.lane(); index < size_; index += lanes) {
      if (hashes_[index] == hash) found = std::min(found, index);
    }
    found = reduce(warp, found, [](int a, int b) { return std::min(a, b); });
    return found < size_ ? found * interval_ : -1;
  }

  template <class Warp>
  LIGHTCONE_DEVICE void add(Warp& warp, std::uint64_t hash) {
    warp.sync();
    if (warp.lane() == 0) hashes_[size_] = hash;
    if (++size_ == capacity_) {
      size_ /= 2;
      interval_ *= 2;
      for (int index = 1; index < size_ && warp.lane() == 0; ++index) hashes_[index] = hashes_[2 * index];
    }
    warp.sync();
  }

 private:
  std::uint64_t* hashes_;
  int capacity_;
  int size_ = 0;
  std::int64_t interval_;
};

}  // namespace lightcone::gpu
