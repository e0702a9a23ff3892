#pragma once

#include "core/kernel/catalog.hpp"

namespace lightcone {

// Past this, looking each cell up is faster.
inline constexpr std::size_t most_table_gates = 15'000;

// Kernel::effort for a circuit.
inline int effort_of_gates(std::size_t gates) { return 1 + static_cast<int>(gates / 16); }

// The vector kernels for any rule, on a circuit that is made for it. The first turns that into
// machine code, and needs AVX2 or AVX-512; the second runs anywhere.
std::unique_ptr<Kernel> make_generated_kernel(const Rule& rule, const SimdBackend& simd);
std::unique_ptr<Kernel> make_interpreted_kernel(const Rule& rule, const SimdBackend& simd);

}  // namespace lightcone
