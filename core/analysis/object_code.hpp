#pragma once

#include <string>

#include "core/analysis/orbit.hpp"

namespace lightcone {

// The canonical apgcode. Empty in rules with more than two states, which have none.
std::string apgcode_of(const Orbit& orbit);

}  // namespace lightcone
