#pragma once

#include <cstdint>

namespace lightcone {

// Bytes that the process may still map under `ulimit -v` and `ulimit -d`, which also count its
// libraries and the stacks of its threads. UINT64_MAX where neither is set.
std::uint64_t mapping_headroom();

// The part of that which cells and tables may take. The rest is for threads and for saving.
inline std::uint64_t headroom_for_cells() { return mapping_headroom() / 3 * 2; }

// Hands the heap's free pages back to the system, where the C library would keep them.
void release_free_heap();

}  // namespace lightcone
