#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/pattern/pattern.hpp"

namespace lightcone {

// A generation that has been kept.
struct Moment {
  static Moment of(Pattern pattern);

  std::shared_ptr<const Pattern> pattern;
  std::uint64_t bytes = 0;
  bool edited = false;  // so it does not follow from the moment before
  double seconds = 0;   // that it takes to get here from the moment before
  std::string engine;   // that ran up to it, if any: a replay need not find that out again

  const BigInt& generation() const { return pattern->generation; }
  std::uint64_t bytes_without_cells() const;
};

// The past of a run. Any generation is got by running on from the last moment before it, so when
// memory is short, moments are thinned out, most where they are far from the present.
class Timeline {
 public:
  Timeline(Moment start, std::uint64_t budget);

  const BigInt& first() const { return moments_.front().generation(); }
  const BigInt& furthest() const { return furthest_; }
  std::uint64_t bytes() const;

  // `generation` is `first()` or later.
  const Moment& last_up_to(const BigInt& generation) const;

  // The generations after the first at which there are edits.
  std::vector<BigInt> edits() const;

  void reach(const BigInt& generation);

  // Keeps a generation that follows from those before it.
  void keep(Moment moment);

  // Replaces a generation, and forgets all that came after it.
  void rewrite(Moment moment);

  // Only the moments that could not be worked out again.
  Timeline edits_only() const;

 private:
  std::size_t count_up_to(const BigInt& generation) const;
  void thin_out(std::size_t present);

  std::vector<Moment> moments_;  // in order; the first counts as edited
  BigInt furthest_;
  std::uint64_t budget_;
};

}  // namespace lightcone
