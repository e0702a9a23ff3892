#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace lightcone {

struct Program;

// A Program that is ready to run. Threads may share it.
class Routine {
 public:
  virtual ~Routine() = default;

  // Runs the turns that cover `bytes`, a positive multiple of the stride. No store may overlap a
  // load. `workspace` has `workspace_bytes` that are the calling thread's own.
  virtual void run(const std::uint8_t* from, std::uint8_t* to, std::int64_t bytes,
                   std::uint8_t* workspace) const = 0;

  std::size_t workspace_bytes = 0;
};

// Runs a gate at a time over many vectors, on any processor. The program has no stride of its own.
std::unique_ptr<Routine> interpreted(const Program& program);

// Machine code for AVX2 or AVX-512, by the size of a vector. It exists on x86-64 alone.
std::unique_ptr<Routine> generated(const Program& program, int vector_bytes);

}  // namespace lightcone
