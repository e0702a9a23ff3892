#pragma once

#include "core/kernel/simd/backend.hpp"

namespace lightcone::bench {

// Vector logic instructions that one core completes in a second when it does nothing else.
double gates_per_second(const SimdBackend& simd);

// The cell updates a second that this allows Life's circuit: no loads, stores, shifts or edges.
double life_ceiling(const SimdBackend& simd);

}  // namespace lightcone::bench
