#pragma once

#include "core/kernel/logic/map_logic.hpp"
#include "core/rule/table/diagram.hpp"

namespace lightcone {

// Roughly the gates of `table_logic`, without building them.
std::size_t table_gates(const Diagram& diagram);

// The next state's planes.
std::vector<Signal> table_logic(const Diagram& diagram, std::span<const SquareSignals> planes);

}  // namespace lightcone
