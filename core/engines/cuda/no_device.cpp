// Takes the place of cuda_device.cu in a build without CUDA.

#include "core/engines/cuda/device.hpp"
#include "core/engines/cuda/gpu_error.hpp"

namespace lightcone::gpu {
namespace {

[[noreturn]] void refuse() {
  throw GpuError(
      "this build has no CUDA support: build it where nvcc is installed, or choose another engine");
}

}  // namespace

bool built_with_cuda() { return false; }
std::shared_ptr<Device> open_device() { refuse(); }
std::string device_name() { refuse(); }
double measure_gate_rate() { refuse(); }

}  // namespace lightcone::gpu
