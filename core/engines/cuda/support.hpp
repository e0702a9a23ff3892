#pragma once

// What the engine and the sweep ask before they use a card.

#include <string_view>

#include "core/engines/cuda/device.hpp"
#include "core/rule/topology.hpp"

namespace lightcone::gpu {

// A finite, plain torus or dead-edged plane, with no side longer than the card's coordinates allow.
bool has_grid(const Topology& topology);

// Whether the build has CUDA and the machine has a driver, without loading it.
bool may_have_card();

// Throws a GpuError that names `what` where it needs more memory than the card has free.
void require_room(const Device& device, std::string_view what, double bytes);

}  // namespace lightcone::gpu
