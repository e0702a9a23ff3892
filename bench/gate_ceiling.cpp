#include "bench/gate_ceiling.hpp"

#include <benchmark/benchmark.h>

#include <chrono>
#include <map>
#include <string>

#include "core/kernel/simd.hpp"

namespace lightcone::bench {
namespace {

// Twelve independent chains hide the latency of a gate on every current core.
constexpr int gates_per_turn = 4 * 12;
#define LIGHTCONE_GATE_LOOP(instruction) \
  ".rept 4\n.irp r,0,1,2,3,4,5,6,7,8,9,10,11\n" instruction "\n.endr\n.endr"

// Never inlined, so the registers that it overwrites are ones that its caller has given up.
[[gnu::noinline]] void spin([[maybe_unused]] int vector_bytes, int turns) {
#if defined(__x86_64__)
#define LIGHTCONE_CHAINS \
  "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11"
  for (int turn = 0; turn < turns; ++turn) {
    if (vector_bytes == 64) {
      asm volatile(LIGHTCONE_GATE_LOOP("vpternlogq $0x96, %%zmm14, %%zmm15, %%zmm\\r")::: LIGHTCONE_CHAINS);
    } else if (vector_bytes == 32) {
      asm volatile(LIGHTCONE_GATE_LOOP("vpxor %%ymm15, %%ymm\\r, %%ymm\\r")::: LIGHTCONE_CHAINS);
    } else {
      asm volatile(LIGHTCONE_GATE_LOOP("pxor %%xmm15, %%xmm\\r")::: LIGHTCONE_CHAINS);
    }
  }
  if (vector_bytes > 16) asm volatile("vzeroupper");
#else
  for (int turn = 0; turn < turns; ++turn) {
    asm volatile(LIGHTCONE_GATE_LOOP("eor v\\r\\().16b, v\\r\\().16b, v31.16b")::
                     : "v0", "v1", "v2", "v3", "v4", "v5", "v6", "v7", "v8", "v9", "v10", "v11");
  }
#endif
}

double measure(const SimdBackend& simd) {
  constexpr int turns = 200'000;
  double best = 0;
  for (int trial = 0; trial < 20; ++trial) {
    const auto start = std::chrono::steady_clock::now();
    spin(simd.vector_bytes, turns);
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    best = std::max(best, turns * gates_per_turn / seconds.count());
  }
  return best;
}

const bool registered = [] {
  for (const std::string_view name : supported_simd()) {
    benchmark::RegisterBenchmark(("ceiling/" + std::string(name)).c_str(),
                                 [name](benchmark::State& state) {
                                   for ([[maybe_unused]] auto iteration : state)
                                     state.counters["gates/s"] = gates_per_second(find_simd(name));
                                   state.counters["cells/s"] = life_ceiling(find_simd(name));
                                 })
        ->Iterations(1)
        ->Unit(benchmark::kMillisecond);
  }
  return true;
}();

}  // namespace

double gates_per_second(const SimdBackend& simd) {
  static std::map<const SimdBackend*, double> measured;
  if (!measured.contains(&simd)) measured[&simd] = measure(simd);
  return measured[&simd];
}

double life_ceiling(const SimdBackend& simd) {
  const double gates_per_word = simd.ternary ? 7.5 : 16;
  return gates_per_second(simd) / gates_per_word * simd.vector_bytes * 8;
}

}  // namespace lightcone::bench
