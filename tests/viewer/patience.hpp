#pragma once

#include <chrono>
#include <functional>
#include <thread>

namespace lightcone::test {

// Polls until the condition holds. The limit only keeps a failing test from hanging.
[[nodiscard]] inline bool eventually(const std::function<bool()>& condition) {
  using namespace std::chrono_literals;
  for (int polls = 0; polls < 3000; ++polls) {
    if (condition()) return true;
    std::this_thread::sleep_for(polls < 100 ? 1ms : 10ms);
  }
  return false;
}

}  // namespace lightcone::test
