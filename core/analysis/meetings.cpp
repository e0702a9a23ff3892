#include "core/analysis/meetings.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

namespace lightcone {
namespace {

constexpr double reach = 2.01;  // a little over, for rounding

// Past these, two clusters are taken to meet rather than followed.
constexpr std::int64_t longest_encounter = 1'000'000;
constexpr double latest_encounter = 1e15;

using Vector = std::array<double, 2>;

// Where a cluster lies along a direction at time 0.
struct Shadow {
  Shadow(const PlacedCluster& placed, const Vector& direction, std::size_t number) : index(number) {
    const Cluster& cluster = *placed.cluster;
    for (int axis = 0; axis < 2; ++axis) {
      const double start = static_cast<double>(axis == 0 ? placed.corner.x : placed.corner.y) -
                           cluster.velocity[axis] * static_cast<double>(placed.since);
      const auto [least, most] = std::minmax({(start + cluster.low[axis] - reach) * direction[axis],
                                              (start + cluster.high[axis] + reach) * direction[axis]});
      low += least;
      high += most;
    }
  }

  std::size_t index;
  double low = 0;
  double high = 0;
};

// Calls visit(a, b) for the pairs, of which one moves, that may ever be close. Seen along the line on which
// one fleet moves against another, both stand still, so only clusters whose shadows overlap can be.
template <class Visit>
void for_each_candidate(std::span<const PlacedCluster> clusters, Visit visit) {
  std::map<Vector, std::vector<std::size_t>> fleets;
  for (std::size_t i = 0; i < clusters.size(); ++i) fleets[clusters[i].cluster->velocity].push_back(i);
  for (auto one = fleets.begin(); one != fleets.end(); ++one) {
    for (auto other = one->first == Vector{} ? std::next(one) : one; other != fleets.end(); ++other) {
      // Any direction does for one fleet, and this is not one in which ships line up.
      const Vector across = one == other
                                ? Vector{1, 0.618}
                                : Vector{one->first[1] - other->first[1], other->first[0] - one->first[0]};
      std::vector<Shadow> shadows;
      for (const std::size_t i : one->second) shadows.emplace_back(clusters[i], across, i);
      if (one != other) {
        for (const std::size_t i : other->second) shadows.emplace_back(clusters[i], across, i);
      }
      std::ranges::sort(shadows, {}, &Shadow::low);
      std::array<std::vector<const Shadow*>, 2> open;  // of each fleet
      for (const Shadow& shadow : shadows) {
        const std::size_t side = clusters[shadow.index].cluster->velocity == one->first ? 0 : 1;
        std::vector<const Shadow*>& opposite = open[one == other ? 0 : 1 - side];
        std::erase_if(opposite, [&](const Shadow* earlier) { return earlier->high < shadow.low; });
        for (const Shadow* earlier : opposite) visit(earlier->index, shadow.index);
        open[side].push_back(&shadow);
      }
    }
  }
}

std::int64_t distance_between(const Rect& a, const Rect& b) {
  return std::max({a.x - b.right(), b.x - a.right(), a.y - b.bottom(), b.y - a.bottom()}) + 1;
}

// No more than the distance between their cells.
std::int64_t least_distance(const PlacedCluster& a, const PlacedCluster& b, std::int64_t time) {
  if (a.cells_at(time) > b.cells_at(time)) return least_distance(b, a, time);
  const Rect box = a.bounds_at(time);
  if (const std::int64_t apart = distance_between(box, b.bounds_at(time)); apart > 2) return apart;
  std::int64_t least = INT64_MAX;
  for (const Cell& cell : b.at(time))
    least = std::min(least, distance_between(box, {cell.at.x, cell.at.y, 1, 1}));
  return least;
}

// The encounters from some time on.
class Encounters {
 public:
  struct Pair {
    std::size_t a;
    std::size_t b;
    std::int64_t first;
    std::int64_t last;
    bool for_ever;  // they travel together
  };

  Encounters(std::span<const PlacedCluster> clusters, std::int64_t from) : clusters_(clusters) {
    for_each_candidate(clusters, [&](std::size_t a, std::size_t b) {
      const std::optional<Encounter> encounter = encounter_of(clusters[a], clusters[b]);
      if (!encounter || encounter->last + 1 < static_cast<double>(from)) return;
      const auto whole = [from](double time) {
        return static_cast<std::int64_t>(std::clamp(time, static_cast<double>(from), 2 * latest_encounter));
      };
      pairs_of_[a].push_back(pairs_.size());
      pairs_of_[b].push_back(pairs_.size());
      pairs_.push_back(
          {a, b, whole(encounter->first), whole(encounter->last) + 1, std::isinf(encounter->last)});
    });
  }

  const std::vector<Pair>& pairs() const { return pairs_; }

  // After this long, two that travel together, and all that travel with them, only repeat themselves.
  std::int64_t common_period(const Pair& pair) const {
    std::int64_t common = 1;
    for (const std::size_t index : company(pair, [](const Pair& other) { return other.for_ever; }))
      common = std::min(std::lcm(common, clusters_[index].orbit().period()), longest_encounter + 1);
    return common;
  }

  // From `time` to `last`.
  std::optional<std::int64_t> next_meeting(const Pair& pair, std::int64_t time, std::int64_t last) const {
    while (time <= last) {
      clusters_[pair.a].orbit().rule().poll();
      const std::int64_t distance = least_distance(clusters_[pair.a], clusters_[pair.b], time);
      if (distance <= 2 && meet(pair, time)) return time;
      time += std::max<std::int64_t>(1, (distance - 1) / 2);  // each spreads by a cell a generation at most
    }
    return std::nullopt;
  }

 private:
  template <class Counts>
  std::set<std::size_t> company(const Pair& pair, Counts counts) const {
    std::set<std::size_t> members;
    for (const std::size_t member : {pair.a, pair.b}) {
      for (const std::size_t other : pairs_of_.at(member)) {
        if (counts(pairs_[other])) members.insert({pairs_[other].a, pairs_[other].b});
      }
    }
    return members;
  }

  // Three can give a birth that no two of them do.
  bool meet(const Pair& pair, std::int64_t time) const {
    std::vector<PlacedCluster> group;
    const auto is_now = [time](const Pair& other) { return other.first <= time && time <= other.last; };
    for (const std::size_t index : company(pair, is_now)) group.push_back(clusters_[index]);
    const Shape now = all_cells_at(group, time);
    const bool overlap = std::ranges::adjacent_find(now, {}, &Cell::at) != now.end();
    return overlap || group.front().orbit().rule().next(now, time) != all_cells_at(group, time + 1);
  }

  std::span<const PlacedCluster> clusters_;
  std::vector<Pair> pairs_;
  std::unordered_map<std::size_t, std::vector<std::size_t>> pairs_of_;
};

}  // namespace

std::optional<Encounter> encounter_of(const PlacedCluster& a, const PlacedCluster& b) {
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

bool will_meet(std::span<const PlacedCluster> clusters, std::int64_t time) {
  const Encounters encounters(clusters, time);
  return std::ranges::any_of(encounters.pairs(), [&](const Encounters::Pair& pair) {
    const std::int64_t last = pair.for_ever ? time + encounters.common_period(pair) : pair.last;
    return static_cast<double>(last) > latest_encounter || last - pair.first > longest_encounter ||
           encounters.next_meeting(pair, pair.first, last);
  });
}

std::optional<std::int64_t> last_meeting(std::span<const PlacedCluster> clusters, std::int64_t first,
                                         std::int64_t end) {
  const Encounters encounters(clusters, first);
  std::optional<std::int64_t> latest;
  for (const Encounters::Pair& pair : encounters.pairs()) {
    if (pair.for_ever) continue;  // what they did by themselves they would do again
    while (const auto meeting = encounters.next_meeting(pair, std::max(pair.first, latest.value_or(-1) + 1),
                                                        std::min(pair.last, end - 1))) {
      latest = meeting;
    }
  }
  return latest;
}

}  // namespace lightcone
