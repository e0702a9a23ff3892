#pragma once

#include <string>

#include "core/analysis/orbit.hpp"

namespace lightcone {

// The rules in which a periodic pattern goes through the same phases. Each set of transitions is
// written as the rule that has just those, in Hensel's letters where the pattern's rule is isotropic.
struct RuleRange {
  std::string required;  // also the least such rule
  std::string forbidden;
  std::string free;
  std::string greatest;  // required and free together
};

// Null unless the rule has two states and no B0.
std::optional<RuleRange> rule_range_of(const Orbit& orbit);

}  // namespace lightcone
