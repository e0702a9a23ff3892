#pragma once

#include "core/kernel/catalog.hpp"

namespace lightcone {

// Base of kernels that work on a byte for each cell. It unpacks the block, keeps the edges and
// packs the result; a subclass only steps rows.
class ByteKernel : public Kernel {
 public:
  using Kernel::Kernel;

  int effort() const override { return 1000; }
  void step(const Block& block, int generations, Pages& scratch) const final;

 private:
  // Writes `width` states to `next`. cells[dy * stride + dx] may be read within the radius of each.
  virtual void step_row(const std::uint8_t* cells, std::int64_t stride, std::uint8_t* next,
                        std::int64_t width) const = 0;
};

// A baseline: any rule without B0, a cell at a time.
std::unique_ptr<Kernel> make_byte_kernel(const Rule& rule, const SimdBackend& simd);

}  // namespace lightcone
