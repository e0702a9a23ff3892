#pragma once

#include "core/pattern/cells.hpp"

namespace lightcone::app {

// The same for the same cells, however their tree is cut and in every release, and seldom otherwise.
// Its time follows the distinct nodes.
std::uint64_t fingerprint(const Cells& cells);

}  // namespace lightcone::app
