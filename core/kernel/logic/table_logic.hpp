#pragma once

#include "core/kernel/logic/map_logic.hpp"
#include "core/rule/table/diagram.hpp"

namespace lightcone {

// Whether a circuit for the diagram is small enough to beat looking each cell up.
bool suits_a_circuit(const Diagram& diagram);

// The next state's planes.
std::vector<Signal> table_logic(const Diagram& diagram, std::span<const SquareSignals> planes);

}  // namespace lightcone
