#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <string>

#include "core/engines/engine.hpp"

namespace lightcone::bench {

// Registers a benchmark that is timed by the wall clock, since work runs on other threads too.
inline void add_benchmark(const std::string& name, const std::function<void(benchmark::State&)>& body) {
  benchmark::RegisterBenchmark(name.c_str(), body)->UseRealTime()->Unit(benchmark::kMillisecond);
}

// 1, 2, 4 and so on, and all allowed cores.
inline std::vector<int> thread_counts() {
  std::vector<int> counts;
  for (int threads = 1; threads < available_threads(); threads *= 2) counts.push_back(threads);
  counts.push_back(available_threads());
  return counts;
}

inline benchmark::Counter per_second(double in_each_iteration) {
  return {in_each_iteration, benchmark::Counter::kIsIterationInvariantRate};
}

inline void advance(Engine& engine, const BigInt& generations) {
  Progress progress(generations);
  engine.advance(progress);
}

}  // namespace lightcone::bench
