// A pattern has settled when it falls apart into clusters that each repeat alone and never meet.
// That is tried at times that double:
//
// 1. A fork runs on for a while, and all the cells that it ever has form an envelope. Parts of that
//    which share no neighbour evolve apart, so they cut the pattern into clusters.
// 2. Each cluster must come back, alone, within that while.
// 3. Moving clusters are followed along their lines, where they must disturb nothing.
//
// The clusters then foretell every later generation. Run backwards, they also tell the earlier ones
// as far as the lifespan, which bisection finds. No step depends on a clock or on the engine.

#include "core/analysis/fate.hpp"

#include <algorithm>
#include <set>

#include "core/analysis/growth.hpp"
#include "core/analysis/meetings.hpp"
#include "core/analysis/settling.hpp"
#include "core/pattern/cells_builder.hpp"

namespace lightcone {
namespace {

constexpr std::int64_t latest_time = std::int64_t{1} << 44;
constexpr std::int64_t shortest_watch = 32;

// Bounds on one attempt: the cells listed, and the cells times the generations watched.
constexpr std::int64_t most_cells = 20'000'000;
constexpr std::int64_t most_watched_cells = 200'000'000;

Shape envelope_of(Probe probe, std::int64_t generations) {
  CellsBuilder envelope;
  const int planes = probe.rule().rule().counted_planes();
  const auto add_block = [&](ConstBitmap bitmap, const Rect& area, Point at) {
    bitmap = bitmap.first_planes(planes);
    const Rect occupied = occupied_bounds(bitmap, area);
    envelope.overlay(bitmap, occupied, at + (occupied.corner() - area.corner()));
  };
  for (std::int64_t generation = 0; generation < generations; ++generation) {
    probe.advance_to(probe.time() + 1);
    if (generation < 2) {
      probe.for_each_block(add_block);
    } else {
      probe.for_each_active_block(add_block);
    }
  }
  Shape cells;
  envelope.build().for_each_block({}, whole_plane, [&](ConstBitmap bitmap, const Rect& area, Point at) {
    append_block(cells, bitmap, area, at);
  });
  std::sort(cells.begin(), cells.end());
  return cells;
}

// The present cells, cut into parts that evolve apart for `watch` generations, smallest first.
std::vector<Shape> independent_parts(Probe& probe, std::int64_t watch) {
  const Shape now = probe.shape();
  const Shape later = envelope_of(probe.fork(), watch);
  Shape envelope;
  std::set_union(now.begin(), now.end(), later.begin(), later.end(), std::back_inserter(envelope));

  std::vector<Shape> parts;
  for (const Shape& group : groups_of(envelope)) {
    Shape& part = parts.emplace_back();
    for (const Cell& cell : group) {
      const auto found = std::lower_bound(now.begin(), now.end(), cell);
      if (found != now.end() && found->at == cell.at) part.push_back(*found);
    }
  }
  std::ranges::stable_sort(parts, {}, &Shape::size);
  return parts;
}

class Search {
 public:
  Search(const Cells& start, ObjectBook& book, const FateSearch& search)
      : book_(book), search_(search), probe_(start, book.rule(), search) {}

  Fate run() {
    const std::int64_t cap = std::min(search_.cap, latest_time);
    // Just after the lifespan, a glider may still be too close to the rest to be told apart.
    const std::int64_t end = round_up(cap + cap / 8 + 256, 2);
    for (std::int64_t time = 0;; time = std::min(end, std::max(2 * time, shortest_watch))) {
      probe_.advance_to(time);
      populations_.push_back(probe_.population());
      if (populations_.back() <= most_cells) moments_.push_back(probe_.moment());
      if (std::optional<Fate> fate = try_settled(time == end)) return fate->lifespan <= cap ? *fate : Fate();
      if (search_.notice_growth && keeps_growing()) {
        if (std::optional<Fate> fate = try_growth(time == end)) return *fate;
      }
      if (time == end || unrest_ > search_.farthest_unrest) return {};
    }
  }

 private:
  // By a good part at each of the last three looks.
  bool keeps_growing() const {
    if (populations_.size() < 5) return false;
    const auto last = populations_.end() - 1;
    const auto gain = [&](int back) { return last[-back] - last[-back - 1]; };
    return gain(0) > 0 && gain(1) > 0 && gain(2) > 0 && 8 * (last[0] - last[-2]) > last[0];
  }

  // Long watches find long periods, but cost more than the stepping, so they grow behind it.
  std::int64_t watch_length(std::int64_t share, bool last_chance) const {
    const std::int64_t wanted =
        std::max(probe_.time() / share, last_chance ? std::min<std::int64_t>(probe_.time(), 4096) : 0);
    return std::min(wanted, most_watched_cells / (populations_.back() + 200));
  }

  std::optional<std::vector<PlacedCluster>> find_clusters(std::int64_t watch) {
    std::vector<PlacedCluster> clusters;
    for (const Shape& part : independent_parts(probe_, watch)) {
      std::optional<PlacedCluster> cluster = book_.identify(part, probe_.time(), watch);
      if (!cluster) {
        unrest_ = std::max(std::abs(part.front().at.x), std::abs(part.front().at.y));
        return std::nullopt;
      }
      clusters.push_back(std::move(*cluster));
    }
    return clusters;
  }

  // Faster than any stream of ships, since the last look.
  bool is_swelling() const {
    return populations_.size() > 1 && populations_.back() / 5 > populations_.end()[-2] / 2 + 100;
  }

  std::optional<Fate> try_settled(bool last_chance) {
    if (populations_.back() > most_cells || (is_swelling() && !last_chance)) return std::nullopt;
    auto clusters = find_clusters(shortest_watch);
    // A pattern that has just grown has not been periodic, and can wait for the next look.
    const std::int64_t watch = watch_length(16, last_chance);
    if (!clusters && watch > shortest_watch && !keeps_growing()) clusters = find_clusters(watch);
    if (!clusters) return std::nullopt;
    const std::int64_t meeting = last_meeting(book_.rule(), *clusters, probe_.time());
    if (meeting >= probe_.time()) return std::nullopt;
    const std::int64_t lifespan = first_foretold(*clusters, meeting);
    return Fate{Fate::Kind::settled, std::move(*clusters), lifespan};
  }

  // After the last meeting, a generation that the clusters foretell is followed only by such.
  std::int64_t first_foretold(const std::vector<PlacedCluster>& clusters, std::int64_t meeting) {
    const auto foretold = [&](Probe& probe) {
      if (probe.time() <= meeting || probe.population() > most_cells) return false;
      return all_cells_at(clusters, probe.time()) == probe.shape();
    };
    std::int64_t good = probe_.time();
    for (moments_.pop_back(); !moments_.empty(); moments_.pop_back()) {
      Probe earlier = probe_.at(moments_.back());
      if (!foretold(earlier)) break;
      good = earlier.time();
    }
    if (moments_.empty()) return good;
    for (Probe::Moment bad = moments_.back(); good - bad.time > 1;) {
      Probe middle = probe_.at(bad);
      middle.advance_to(std::max(meeting, (bad.time + good) / 2));
      if (foretold(middle)) {
        good = middle.time();
      } else {
        bad = middle.moment();
      }
    }
    return good;
  }

  std::optional<Fate> try_growth(bool last_chance) {
    const std::int64_t gained = populations_.back() - populations_.front();
    if (populations_.back() <= most_cells && probe_.time() >= 1024 && !is_swelling()) {
      const std::optional<LinearGrowth> growth = find_linear_growth(probe_, watch_length(4, last_chance));
      if (growth && keeps_up(*growth)) {
        const std::optional<std::int64_t> gun_period = find_gun_period(probe_, *growth, book_);
        return Fate{.kind = gun_period ? Fate::Kind::gun : Fate::Kind::linear_growth,
                    .growth_period = gun_period.value_or(growth->period)};
      }
    }
    const bool explosive =
        gained > static_cast<std::int64_t>(search_.explosive_population) && gained > populations_.front();
    if (explosive || (last_chance && probe_.time() > 100'000)) return Fate{Fate::Kind::other_growth};
    return std::nullopt;
  }

  // A stream can still run into something, so the rate must hold for three times the age again.
  bool keeps_up(const LinearGrowth& growth) {
    const std::int64_t periods = 3 * probe_.time() / growth.period;
    Probe later = probe_.at(moments_.back());
    later.advance_to(probe_.time() + periods * growth.period);
    return later.population() == populations_.back() + periods * growth.gain;
  }

  ObjectBook& book_;
  const FateSearch& search_;
  Probe probe_;
  std::vector<std::int64_t> populations_;  // at each look
  std::vector<Probe::Moment> moments_;
  std::int64_t unrest_ = 0;  // how far out the last part that did not repeat was
};

}  // namespace

BigInt Fate::period() const {
  std::set<std::int64_t> periods;
  for (const PlacedCluster& placed : clusters) periods.insert(placed.cluster->orbit.period());
  BigInt common = 1;
  for (const std::int64_t each : periods) common = lcm(common, BigInt(each));
  return common;
}

Fate find_fate(const Cells& start, ObjectBook& book, const FateSearch& search) {
  const Box box = start.bounding_box().value_or(Box{});
  if (box.width > latest_time || box.height > latest_time) return {};
  const ObjectBook::Stoppable stoppable(book, search.stop);
  try {
    return Search(start, book, search).run();
  } catch (const SearchStopped&) {
    return {Fate::Kind::stopped};
  }
}

std::optional<std::vector<PlacedCluster>> find_debris(const Cells& start, std::int64_t time, ObjectBook& book,
                                                      const FateSearch& search) {
  const ObjectBook::Stoppable stoppable(book, search.stop);
  try {
    Probe probe(start, book.rule(), search);
    probe.advance_to(time);
    std::vector<PlacedCluster> clusters;
    for (const Shape& part : independent_parts(probe, shortest_watch)) {
      if (auto cluster = book.identify(part, time, shortest_watch)) clusters.push_back(std::move(*cluster));
    }
    return clusters;
  } catch (const SearchStopped&) {
    return std::nullopt;
  }
}

std::optional<Settling> find_settling(const Pattern& start, const BigInt& cap,
                                      const SimulationOptions& options, const StopCondition& stop,
                                      const std::function<void(std::int64_t)>& on_progress) {
  ObjectBook book({start.rule, is_odd(start.generation)});
  const Fate fate = find_fate(start.cells, book,
                              {.cap = clamp_to_int64(cap, 0, latest_time),
                               .notice_growth = false,
                               .engine = options.engine,
                               .setup = make_engine_setup(start.rule, options),
                               .stop = stop,
                               .on_progress = on_progress});
  if (fate.kind != Fate::Kind::settled) return std::nullopt;
  return Settling{fate.lifespan, fate.period()};
}

}  // namespace lightcone
