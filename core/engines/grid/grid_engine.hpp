#pragma once

#include "core/engines/engine.hpp"

namespace lightcone {

// The most memory that the grid engine needs for a finite grid.
double grid_engine_bytes(const EngineSetup& setup);

std::unique_ptr<Engine> make_grid_engine(const EngineSetup& setup, const Cells& cells);

}  // namespace lightcone
