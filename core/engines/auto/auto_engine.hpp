#pragma once

#include "core/engines/engine.hpp"

namespace lightcone {

std::unique_ptr<Engine> make_auto_engine(const EngineSetup& setup, const Cells& cells);

}  // namespace lightcone
