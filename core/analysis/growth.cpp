#include "core/analysis/growth.hpp"

#include <algorithm>

namespace lightcone {

std::optional<LinearGrowth> find_linear_growth(Probe& probe, std::int64_t generations) {
  Probe watched = probe.fork();
  std::vector<std::int64_t> populations{watched.population()};
  for (std::int64_t step = 0; step < generations; ++step) {
    watched.advance_to(watched.time() + 1);
    populations.push_back(watched.population());
  }
  for (std::int64_t period = 1; period <= generations / 4; ++period) {
    const std::int64_t gain = populations[period] - populations[0];
    const auto gains_as_much = [gain](std::int64_t later, std::int64_t earlier) {
      return later - earlier == gain;
    };
    if (!std::equal(populations.begin() + period, populations.end(), populations.begin(), gains_as_much))
      continue;
    if (gain <= 0) break;
    return LinearGrowth{period, gain};
  }
  return std::nullopt;
}

std::optional<std::int64_t> find_gun_period(Probe& probe, const LinearGrowth& growth, ObjectBook& book) {
  constexpr std::int64_t most_multiple = 8;  // a gun that turns over has a population of a shorter period
  constexpr std::int64_t most_ship_period = 128;
  const Shape before = probe.shape();
  const std::vector<Shape> groups = groups_of(before);
  Probe later = probe.fork();
  for (std::int64_t period = growth.period; period <= most_multiple * growth.period;
       period += growth.period) {
    later.advance_to(probe.time() + period);
    const Shape after = later.shape();
    const auto is_back = [&](const Shape& group) {
      return std::ranges::all_of(group, [&](const Cell& cell) {
        const auto found = std::lower_bound(after.begin(), after.end(), cell);
        return found != after.end() && *found == cell;
      });
    };
    const auto is_harmless = [&](const Shape& group) {
      return is_back(group) || book.identify(group, probe.time(), most_ship_period).has_value();
    };
    // What makes the ships cannot stand alone, so it must be among that which is back. The new cells
    // must be ships, since a slow puffer's are not.
    if (!std::ranges::all_of(groups, is_harmless)) continue;
    Shape added;
    std::set_difference(after.begin(), after.end(), before.begin(), before.end(), std::back_inserter(added));
    std::int64_t ship_cells = 0;
    for (const Shape& group : groups_of(added)) {
      const auto cluster = book.identify(group, 0, most_ship_period);
      if (cluster && cluster->cluster->orbit.moves()) ship_cells += static_cast<std::int64_t>(group.size());
    }
    if (2 * ship_cells >= growth.gain * (period / growth.period)) return period;
  }
  return std::nullopt;
}

}  // namespace lightcone
