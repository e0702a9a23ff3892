#include "core/analysis/meetings.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace lightcone {
namespace {

// Past these, two clusters are taken to meet rather than followed.
constexpr double longest_encounter = 1e6;
constexpr double latest_encounter = 1e15;

struct Pair {
  std::size_t a;
  std::size_t b;
  std::int64_t first;
  std::int64_t last;
};

bool disturb_each_other(const ShapeRule& rule, std::span<const PlacedCluster> group, std::int64_t time) {
  const Shape now = all_cells_at(group, time);
  const bool overlap = std::ranges::adjacent_find(now, {}, &Cell::at) != now.end();
  return overlap || rule.next(now, time) != all_cells_at(group, time + 1);
}

}  // namespace

std::optional<Encounter> encounter_of(const PlacedCluster& a, const PlacedCluster& b) {
  constexpr double reach = 2.01;  // a little over, for rounding
  Encounter encounter{-HUGE_VAL, HUGE_VAL};
  for (int axis = 0; axis < 2; ++axis) {
    // Where b's corner is at a's `since`, as seen from a's, and how fast that changes.
    const Point apart = b.corner - a.corner;
    const double offset = static_cast<double>(axis == 0 ? apart.x : apart.y) +
                          b.cluster->velocity[axis] * static_cast<double>(a.since - b.since);
    const double speed = b.cluster->velocity[axis] - a.cluster->velocity[axis];
    const double least = a.cluster->low[axis] - b.cluster->high[axis] - reach - offset;
    const double most = a.cluster->high[axis] - b.cluster->low[axis] + reach - offset;
    if (speed == 0) {
      if (least > 0 || most < 0) return std::nullopt;
      continue;
    }
    encounter.first = std::max(encounter.first, std::min(least / speed, most / speed));
    encounter.last = std::min(encounter.last, std::max(least / speed, most / speed));
  }
  if (encounter.first > encounter.last) return std::nullopt;
  const auto since = static_cast<double>(a.since);
  return Encounter{encounter.first + since, encounter.last + since};
}

std::int64_t last_meeting(const ShapeRule& rule, std::span<const PlacedCluster> clusters,
                          std::int64_t enough) {
  std::vector<Pair> pairs;
  std::vector<std::vector<Pair>> pairs_of(clusters.size());
  for (std::size_t a = 0; a < clusters.size(); ++a) {
    if (!clusters[a].cluster->orbit.moves()) continue;
    for (std::size_t b = 0; b < clusters.size(); ++b) {
      if (b <= a && clusters[b].cluster->orbit.moves()) continue;
      std::optional<Encounter> encounter = encounter_of(clusters[a], clusters[b]);
      if (!encounter || encounter->last < 0) continue;
      const bool for_ever = std::isinf(encounter->last);
      if (for_ever) {
        const std::int64_t common =
            std::lcm(clusters[a].cluster->orbit.period(), clusters[b].cluster->orbit.period());
        encounter = Encounter{static_cast<double>(enough), static_cast<double>(enough + common)};
      }
      if (encounter->last > latest_encounter || encounter->last - encounter->first > longest_encounter)
        return enough;
      pairs.push_back({a, b, std::max(static_cast<std::int64_t>(encounter->first), std::int64_t{0}),
                       static_cast<std::int64_t>(encounter->last) + 1});
      pairs_of[a].push_back(
          {a, b, for_ever ? 0 : pairs.back().first, for_ever ? INT64_MAX : pairs.back().last});
      pairs_of[b].push_back({b, a, pairs_of[a].back().first, pairs_of[a].back().last});
    }
  }

  std::ranges::sort(pairs, std::greater(), &Pair::last);
  std::int64_t latest = -1;
  for (const Pair& pair : pairs) {
    for (std::int64_t time = pair.last; time >= pair.first && time > latest; --time) {
      // Three can give a birth that no two of them do.
      std::set<std::size_t> close{pair.a, pair.b};
      for (const std::size_t member : {pair.a, pair.b}) {
        for (const Pair& other : pairs_of[member]) {
          if (other.first <= time && time <= other.last) close.insert(other.b);
        }
      }
      std::vector<PlacedCluster> group;
      group.reserve(close.size());
      for (const std::size_t index : close) group.push_back(clusters[index]);
      if (disturb_each_other(rule, group, time)) latest = time;
    }
    if (latest >= enough) break;
  }
  return latest;
}

}  // namespace lightcone
