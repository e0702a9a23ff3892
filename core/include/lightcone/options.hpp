#pragma once

#include <cstdint>
#include <string>

namespace lightcone {

// These change the speed, never the result.
struct SimulationOptions {
  std::string engine = "auto";  // or "grid", "tiles", "hashlife" or "cuda"
  int threads = 0;              // 0: all allowed cores
  std::string simd;             // "avx512", "avx2", "sse2" or "neon"; empty: the best
  std::uint64_t memory = 0;     // bytes; 0: a safe share of what the process may use
  std::string first_choice;     // the engine for `auto` to start on, where one is known to suit
};

}  // namespace lightcone
