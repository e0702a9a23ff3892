#include "core/engines/cuda/support.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "core/engines/cuda/cuda_engine.hpp"

namespace lightcone {

bool gpu::has_grid(const Topology& topology) {
  const auto kind = topology.kind == Topology::Kind::torus ? Topology::Kind::torus : Topology::Kind::plane;
  const Topology plain{.kind = kind, .width = topology.width, .height = topology.height};
  return topology == plain && topology.finite() &&
         std::max(topology.width, topology.height) <= TileLayout::max_side;
}

bool gpu::may_have_card() {
  std::error_code ignored;
  // The driver's module, its device as a container sees it, and the device under WSL.
  return built_with_cuda() &&
         (std::filesystem::exists("/proc/driver/nvidia", ignored) ||
          std::filesystem::exists("/dev/nvidiactl", ignored) || std::filesystem::exists("/dev/dxg", ignored));
}

void gpu::require_room(const Device& device, std::string_view what, double bytes) {
  const auto free = static_cast<double>(device.free_bytes());
  if (bytes <= free) return;
  throw GpuError(fmt::format("{} needs {} on the GPU, but the {} has {} free", what, describe_bytes(bytes),
                             device.name(), describe_bytes(free)));
}

std::optional<std::string> gpu_name() {
  try {
    return gpu::device_name();
  } catch (const GpuError&) {
    return std::nullopt;
  }
}

}  // namespace lightcone
