#include "core/analysis/rule_range.hpp"

#include <bit>
#include <bitset>

namespace lightcone {

std::optional<RuleRange> rule_range_of(const ShapeRule& rule, const Orbit& orbit) {
  if (rule.rule().family() != Rule::Family::two_state || rule.rule().map().next(0)) return std::nullopt;
  const LifeMap& map = rule.rule().map();
  const unsigned seen_cells = neighbours_of(map.neighbourhood()) | centre_bit;
  std::bitset<arrangements> occurs = 1;  // empty space
  for (const Shape& phase : orbit.phases) {
    ShapeRule::for_each_square(phase, [&](Point, const SquareStates& states) {
      occurs.set(ShapeRule::arrangement_of(states) & seen_cells);
    });
  }

  // Transitions that the rule's own notation cannot tell apart are fixed together.
  std::bitset<arrangements> fixed = occurs;
  const bool lettered = map.neighbourhood() == Neighbourhood::moore && map.isotropic();
  for (unsigned cells = 0; cells < arrangements; ++cells) {
    if (!occurs[cells]) continue;
    for (unsigned image = cells, turns = 0; lettered && turns < 4; image = turned(image), ++turns) {
      fixed.set(image).set(mirrored(image));
    }
    for (unsigned other = 0; !lettered && map.counts() && other < arrangements; ++other) {
      if (((other ^ cells) & centre_bit) == 0 && std::popcount(other & seen_cells) == std::popcount(cells))
        fixed.set(other);
    }
  }

  const auto name = [&](auto has) { return Rule(LifeMap::from(map.neighbourhood(), has)).name(); };
  return RuleRange{name([&](unsigned cells) { return fixed[cells] && map.next(cells); }),
                   name([&](unsigned cells) { return fixed[cells] && !map.next(cells); }),
                   name([&](unsigned cells) { return !fixed[cells]; }),
                   name([&](unsigned cells) { return !fixed[cells] || map.next(cells); })};
}

}  // namespace lightcone
