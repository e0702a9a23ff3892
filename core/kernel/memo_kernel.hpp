#pragma once

#include "core/kernel/catalog.hpp"

namespace lightcone {

// For tables with large circuits. It prefers patches, steps squares through a PatchMemo for as long as
// that pays, and leaves the rest to the next kernel in the catalog.
std::unique_ptr<Kernel> make_memo_kernel(const Rule& rule, const SimdBackend& simd);

}  // namespace lightcone
