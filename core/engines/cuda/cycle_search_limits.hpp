#pragma once

#include <cstdint>

namespace lightcone::gpu {

// These change a sweep's speed, never its results. Tests shrink them to make rare paths common.
struct CycleSearchLimits {
  int probe_interval = 60;  // the common periods divide it, so most cycles show at the second look
  int log_size = 256;       // even
  std::uint64_t hash_mask = ~std::uint64_t{0};
};

}  // namespace lightcone::gpu
