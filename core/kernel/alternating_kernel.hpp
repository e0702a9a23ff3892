#pragma once

#include <memory>

#include "core/kernel/kernel.hpp"

namespace lightcone {

// Steps from even generations with one kernel, and from odd ones with another.
std::unique_ptr<Kernel> make_alternating_kernel(std::unique_ptr<Kernel> even, std::unique_ptr<Kernel> odd);

}  // namespace lightcone
