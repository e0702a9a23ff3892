#pragma once

#include "core/engines/engine.hpp"

namespace lightcone {

// Equal for equal states of one engine, and seldom otherwise. It reads the cells in place.
std::uint64_t state_hash(Engine& engine);

}  // namespace lightcone
