#pragma once

#include <string_view>
#include <vector>

namespace lightcone {

struct SimdBackend;

// The instruction sets that this processor and operating system can run, best first: some of
// "avx512", "avx2", "sse2" and "neon".
std::vector<std::string_view> supported_simd();

// An empty name gives the best. Throws a UsageError for one that is not supported.
const SimdBackend& find_simd(std::string_view name = {});

}  // namespace lightcone
