#include "core/engines/auto/cycle_finder.hpp"

#include <cmath>

#include "core/engines/state_hash.hpp"

namespace lightcone {

std::optional<std::int64_t> CycleFinder::advanced(std::int64_t generations, const BigInt& remaining,
                                                  Engine& engine) {
  age_ += generations;
  if (age_ < next_look_) return std::nullopt;
  if (guess_ != 0) {
    if (same_tree(engine.snapshot(), witness_)) return guess_;
    guess_ = 0;
    witness_ = {};
    next_search_ = age_;
  }
  const bool new_search = age_ >= next_search_;
  if (new_search) {
    age_by_hash_.clear();
    next_look_ = next_search_ = 2 * age_;
    if (remaining < age_) return std::nullopt;
  }

  const Clock::time_point start = Clock::now();
  const std::uint64_t hash = state_hash(engine);
  if (new_search) plan_search(remaining, Clock::now() - start);
  if (const auto seen = age_by_hash_.find(hash); seen != age_by_hash_.end()) {
    guess_ = age_ - seen->second;
    witness_ = engine.snapshot();
    next_look_ = age_ + guess_;
  } else if (++looks_ < strides_) {
    age_by_hash_.emplace(hash, age_);
    next_look_ = age_ + stride;
  } else {
    if (looks_ == strides_) age_by_hash_.emplace(hash, age_);
    next_look_ = looks_ < 2 * strides_ ? age_ + stride * strides_ : next_search_;
  }
  return std::nullopt;
}

// Where most of the universe sleeps, a look costs far more than a stride, and m is what time allows.
// A run that could never finish without a cycle can afford more.
void CycleFinder::plan_search(const BigInt& remaining, Clock::duration look_time) {
  const int share = remaining / age_ > 1000 ? 8 : 64;
  const std::int64_t affordable = (Clock::now() - start_) / (share * look_time + Clock::duration(1));
  strides_ = std::min(affordable, static_cast<std::int64_t>(std::sqrt(static_cast<double>(age_) / stride)));
  looks_ = 0;
}

}  // namespace lightcone
