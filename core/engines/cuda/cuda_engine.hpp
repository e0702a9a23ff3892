#pragma once

// The GPU as the rest of the program sees it. Only the makers and `gpu_name` touch the driver.

#include <optional>
#include <string>

#include "core/engines/cuda/cycle_search_limits.hpp"
#include "core/engines/cuda/gpu_error.hpp"
#include "core/engines/engine.hpp"
#include "core/engines/sweep.hpp"
#include "core/pattern/soup.hpp"

namespace lightcone {

namespace gpu {
class Device;
}

// Whether the build has CUDA, the machine has NVIDIA's driver, and the GPU has this rule and grid.
// They cost a look at /dev. Making the engine or the sweep can still throw a GpuError.
bool cuda_may_run(const EngineSetup& setup);
bool cuda_may_run(const SweepJob& job);

// Of the card that would be used, if there is one.
std::optional<std::string> gpu_name();

// They throw a UsageError for a rule or grid that the engine lacks, and a GpuError where there is no
// card or the grid does not fit on it. A soup is made on the card. Tests pass their own device.
std::unique_ptr<Engine> make_cuda_engine(const EngineSetup& setup, const Cells& cells,
                                         std::shared_ptr<gpu::Device> device = {});
std::unique_ptr<Engine> make_cuda_engine(const EngineSetup& setup, const Soup& soup,
                                         std::shared_ptr<gpu::Device> device = {});

// Takes grids of up to `max_cuda_sweep_cells`. It and its runs throw a GpuError as the engine does.
std::unique_ptr<Sweep> make_cuda_sweep(std::shared_ptr<gpu::Device> device = {},
                                       const gpu::CycleSearchLimits& limits = {});

inline constexpr std::int64_t max_cuda_sweep_cells = 4096 * 4096;

}  // namespace lightcone
