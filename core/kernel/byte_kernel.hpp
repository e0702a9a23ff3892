#pragma once

#include "core/kernel/catalog.hpp"

namespace lightcone {

inline constexpr std::uint64_t lowest_bits = 0x0101010101010101U;

// Bit i of the byte becomes the lowest bit of byte i, and back.
constexpr std::uint64_t spread_bits(std::uint8_t bits) {
  return ((((bits * lowest_bits) & 0x8040201008040201U) + 0x7F * lowest_bits) >> 7) & lowest_bits;
}

constexpr std::uint8_t gather_bits(std::uint64_t bytes) {
  return ((bytes & lowest_bits) * 0x0102040810204080U) >> 56;
}

// Base of kernels that work on a byte for each cell. It unpacks the block, keeps the edges and
// packs the result; a subclass only steps rows.
class ByteKernel : public Kernel {
 public:
  using Kernel::Kernel;

  void step(const Block& block, int generations, Pages& scratch) const final;

 private:
  // Writes `width` states to `next`. cells[dy * stride + dx] may be read within the radius of each.
  virtual void step_row(const std::uint8_t* cells, std::int64_t stride, std::uint8_t* next,
                        std::int64_t width) const = 0;
};

// A baseline: any rule without B0, a cell at a time.
std::unique_ptr<Kernel> make_byte_kernel(const Rule& rule, const SimdBackend& simd);

}  // namespace lightcone
