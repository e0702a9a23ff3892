#pragma once

// Steps cells of a byte each by walking a table's diagram for every one.

#include "core/kernel/kernel.hpp"
#include "core/rule/table/diagram.hpp"

namespace lightcone {

// As ByteKernel::step_row.
void walk_row(const Diagram& diagram, const std::uint8_t* cells, std::int64_t stride, std::uint8_t* next,
              std::int64_t width);

// Steps a patch by windows of 4x4 cells, each of which decides its middle 2x2. A rule meets few of
// those, so the latest are kept.
class PatchWalker final : public PatchStepper {
 public:
  explicit PatchWalker(const Diagram& diagram) : diagram_(diagram) {}

  void step(Patch& patch, int generations) override;

 private:
  // Four cells of two rows, the upper in the low half.
  using Pair = std::uint64_t;

  // All zeros is true of empty space.
  struct Window {
    Pair upper;
    Pair lower;
    Pair middle;  // in its first two columns
  };

  static constexpr int index_bits = 12;

  Pair middle_of(Pair upper, Pair lower);
  Pair walk(Pair upper, Pair lower) const;

  const Diagram& diagram_;
  Pages windows_{sizeof(Window) << index_bits};
};

}  // namespace lightcone
