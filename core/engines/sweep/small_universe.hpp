#pragma once

#include <vector>

#include "core/engines/cycle_search.hpp"
#include "core/engines/sweep.hpp"
#include "core/kernel/kernel.hpp"
#include "core/kernel/simd/lattice_layout.hpp"

namespace lightcone {

// One soup of a sweep at a time, in the layout of lattice_layout.hpp. It takes the job's reports as it
// first passes their generations.
class SmallUniverse final : public Replayable {
 public:
  SmallUniverse(const SweepJob& job, const Kernel& kernel, int vector_bytes);

  void load(const SweepSoup& soup);

  std::int64_t generation() const override { return generation_; }
  bool advance(std::int64_t generations, const StopCondition& stop) override;
  std::uint64_t hash() override;
  State save() override;
  void restore(const State& state) override;
  bool holds(const State& state) override;

  // Advances within a cycle of this period, and skips its whole turns.
  bool skip_to(std::int64_t goal, std::int64_t period, const StopCondition& stop);

  SweepReport report() const;

  // Those up to the present generation.
  std::vector<SweepReport> take_reports();

 private:
  // The lines that have cells. Whatever else lies in them is 0 between calls.
  std::span<std::uint64_t> cells() const { return {lattice_.now + lattice_.offset(0, -1), masks_.size()}; }

  int phase(std::int64_t generation) const { return flashes_ ? static_cast<int>(generation & 1) : 0; }
  std::int64_t next_report() const;
  bool step(std::int64_t generations, const StopCondition& stop);
  void report_if_due();

  const SweepJob& job_;
  const Kernel& kernel_;
  bool flashes_;
  Lattice lattice_;
  Pages memory_;
  Pages scratch_;
  std::vector<std::uint64_t> masks_;  // of the real cells in each word of `cells()`
  std::vector<std::uint64_t> rows_;   // the soup, row-major
  std::int64_t generation_ = 0;
  std::vector<SweepReport> reports_;
};

}  // namespace lightcone
