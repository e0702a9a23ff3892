#pragma once

#include "core/analysis/orbit.hpp"

namespace lightcone {

// Splits an orbit wherever the parts evolve the same alone: a bi-block into two blocks, but not a pulsar
// into its quarters. Gives the first phase of each part.
std::vector<Shape> split_into_objects(const Orbit& orbit);

}  // namespace lightcone
