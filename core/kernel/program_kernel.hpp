#pragma once

#include "core/kernel/catalog.hpp"

namespace lightcone {

// The vector kernels for any rule, on a circuit that is made for it. The first turns that into
// machine code, and needs AVX2 or AVX-512; the second runs anywhere.
std::unique_ptr<Kernel> make_generated_kernel(const Rule& rule, const SimdBackend& simd);
std::unique_ptr<Kernel> make_interpreted_kernel(const Rule& rule, const SimdBackend& simd);

}  // namespace lightcone
