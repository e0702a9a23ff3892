#pragma once

#include "core/kernel/catalog.hpp"

namespace lightcone {

// The vector kernel with a rule's own circuit, for those in `tuned_rules`.
std::unique_ptr<Kernel> make_tuned_kernel(const Rule& rule, const SimdBackend& simd);

// The vector kernel with the circuit that serves every B/S rule.
std::unique_ptr<Kernel> make_generic_kernel(const Rule& rule, const SimdBackend& simd);

}  // namespace lightcone
