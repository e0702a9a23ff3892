#pragma once

#include "core/kernel/catalog.hpp"

namespace lightcone {

// A baseline: Life on row-major 64-bit words, with shifts for the neighbours.
std::unique_ptr<Kernel> make_word_kernel(const Rule& rule, const SimdBackend& simd);

}  // namespace lightcone
