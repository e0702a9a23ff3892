#pragma once

#include "core/engines/engine.hpp"

namespace lightcone {

// Equal for equal cells of a finite grid, on any engine, and seldom otherwise. It reads the cells in
// place. Checkpoints hold these hashes, so the values may never change.
std::uint64_t state_hash(Engine& engine);

}  // namespace lightcone
