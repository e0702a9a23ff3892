#pragma once

#include <algorithm>
#include <array>
#include <chrono>

#include "core/base/big_int.hpp"

namespace lightcone {

// A rung on the ladder of speeds: up to 60 steps a second, then steps that double, then flat out.
class Speed {
 public:
  static constexpr std::array<int, 7> slow_rates{1, 2, 4, 8, 15, 30, 60};
  static constexpr int last_slow_rung = slow_rates.size() - 1;
  static constexpr int top_rung = last_slow_rung + 25;

  constexpr Speed() = default;
  constexpr explicit Speed(int rung) : rung_(std::clamp(rung, 0, top_rung)) {}

  // The slowest that makes this many generations a second.
  static Speed at_least(const BigInt& rate) {
    Speed speed(0);
    while (!speed.flat_out() && speed.rate() < rate) ++speed.rung_;
    return speed;
  }

  int rung() const { return rung_; }
  bool flat_out() const { return rung_ == top_rung; }
  int steps_per_second() const { return slow_rates[std::min(rung_, last_slow_rung)]; }

  // Generations in a step, and in a second. Flat out has no fixed step.
  BigInt step() const { return power_of_two(std::max(rung_ - last_slow_rung, 0)); }
  BigInt rate() const { return step() * steps_per_second(); }

 private:
  int rung_ = last_slow_rung - 1;
};

}  // namespace lightcone
