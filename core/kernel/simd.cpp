#include "core/kernel/simd.hpp"

#include <fmt/format.h>

#include "core/kernel/simd/backend.hpp"
#include "lightcone/error.hpp"

namespace lightcone {

extern const SimdBackend avx512_backend;
extern const SimdBackend avx2_backend;
extern const SimdBackend sse2_backend;
extern const SimdBackend neon_backend;

namespace {

// The compiler's check also asks whether the operating system saves the registers; xsimd's does not.
std::vector<const SimdBackend*> supported_backends() {
  std::vector<const SimdBackend*> backends;
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl")) {
    backends.push_back(&avx512_backend);
  }
  if (__builtin_cpu_supports("avx2")) backends.push_back(&avx2_backend);
  backends.push_back(&sse2_backend);
#else
  backends.push_back(&neon_backend);
#endif
  return backends;
}

}  // namespace

std::vector<std::string_view> supported_simd() {
  std::vector<std::string_view> names;
  for (const SimdBackend* backend : supported_backends()) names.emplace_back(backend->name);
  return names;
}

const SimdBackend& find_simd(std::string_view name) {
  for (const SimdBackend* backend : supported_backends()) {
    if (name.empty() || name == backend->name) return *backend;
  }
  throw UsageError(fmt::format("this processor has no instruction set '{}': it has {}", name,
                               fmt::join(supported_simd(), ", ")));
}

}  // namespace lightcone
