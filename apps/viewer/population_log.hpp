#pragma once

#include <vector>

#include "core/base/big_int.hpp"

namespace lightcone {

// The populations that have been on show, up to the present generation. Old ones thin out.
class PopulationLog {
 public:
  struct Sample {
    BigInt generation;
    BigInt population;
  };

  void record(const BigInt& generation, const BigInt& population) {
    constexpr std::size_t most = 2048;
    while (!samples_.empty() && samples_.back().generation >= generation) samples_.pop_back();
    if (samples_.size() >= most) {
      const BigInt spacing = (generation - samples_.front().generation) / (most / 2);
      const auto too_close = [&](const Sample& a, const Sample& b) {
        return b.generation - a.generation <= spacing;
      };
      std::vector<Sample> kept{samples_.front()};
      for (const Sample& sample : samples_) {
        if (!too_close(kept.back(), sample)) kept.push_back(sample);
      }
      samples_ = std::move(kept);
    }
    samples_.push_back({generation, population});
  }

  const std::vector<Sample>& samples() const { return samples_; }

 private:
  std::vector<Sample> samples_;
};

}  // namespace lightcone
