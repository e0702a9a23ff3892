#pragma once

#include <memory>

#include "core/engines/sweep.hpp"

namespace lightcone {

// A sweep on the calling thread; give each thread one. `simd` is as in SimulationOptions. Between two
// soups it also heeds the stop condition's pause.
std::unique_ptr<Sweep> make_cpu_sweep(std::string_view simd = {});

// Whether it takes the job's rule and grid, and is likely to be faster than a Simulation for each soup.
bool suits_cpu_sweep(const SweepJob& job);

}  // namespace lightcone
