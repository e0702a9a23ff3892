#include "core/analysis/rule_range.hpp"

#include <bit>
#include <bitset>

#include "core/analysis/square_scan.hpp"

namespace lightcone {

std::optional<RuleRange> rule_range_of(const Orbit& orbit) {
  const ShapeRule& rule = orbit.rule();
  if (rule.rule().family() != Rule::Family::two_state || rule.rule().map().next(0)) return std::nullopt;
  const LifeMap& map = rule.rule().map();
  const unsigned seen_cells = neighbours_of(map.neighbourhood()) | centre_bit;
  std::bitset<arrangements> occurs = 1;  // empty space
  for (std::int64_t time = 0; time < orbit.period(); ++time) {
    rule.poll();
    const Shape& phase = orbit.phase(time);
    auto scan = scan_states(phase);
    for_each_nearby_point(
        phase, [&](Point at) { occurs[ShapeRule::arrangement_of(scan.around(at)) & seen_cells] = true; });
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
