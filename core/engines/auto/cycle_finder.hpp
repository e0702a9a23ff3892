#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>

#include "core/engines/engine.hpp"

namespace lightcone {

// Notices that a finite universe has entered a cycle, at a cost of a few percent of the stepping.
//
// Each time the run's age doubles it takes m hashes a short stride apart, and then m more that are m
// strides apart. One of those meets one of the first for any period up to m^2 strides, and m grows
// with the age. A match is only a guess: it is confirmed on the cells.
class CycleFinder {
 public:
  // Generations until it wants to see the universe.
  std::int64_t next_look() const { return next_look_ - age_; }

  // Takes note that the engine has advanced by at most `next_look()`, with `remaining` still to go.
  // Returns an even multiple of the period, once that is certain.
  std::optional<std::int64_t> advanced(std::int64_t generations, const BigInt& remaining, Engine& engine);

 private:
  // Even, for rules with a flashing background, and whole rounds of the tiles engine.
  static constexpr std::int64_t stride = 8;
  static constexpr std::int64_t first_search = 4096;

  void plan_search(const BigInt& remaining, Clock::duration look_time);

  std::int64_t age_ = 0;
  std::int64_t next_look_ = first_search;
  std::int64_t next_search_ = first_search;
  std::int64_t strides_ = 0;  // m
  std::int64_t looks_ = 0;    // in this search
  std::unordered_map<std::uint64_t, std::int64_t> age_by_hash_;

  Clock::time_point start_ = Clock::now();

  // A guess that is being confirmed, and the cells that must come back.
  std::int64_t guess_ = 0;
  Cells witness_;
};

}  // namespace lightcone
