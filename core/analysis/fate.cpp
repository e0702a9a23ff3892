// A pattern has settled when it falls apart into clusters that each repeat alone (partition.hpp) and never
// meet (meetings.hpp). The search looks for that at times that double, and the populations at its looks tell
// it what is worth trying.
//
// The clusters then foretell every later generation. Run backwards, they also tell the earlier ones
// as far as the lifespan, which bisection finds. No step depends on a clock or on the engine.

#include "core/analysis/fate.hpp"

#include <algorithm>
#include <set>

#include "core/analysis/growth.hpp"
#include "core/analysis/meetings.hpp"
#include "core/analysis/partition.hpp"

namespace lightcone {
namespace {

constexpr std::int64_t most_listed_cells = 20'000'000;
constexpr std::int64_t many_cells = 10'000;  // too many to list before there is a sign of settling

// A multiple of nearly every period that soups leave.
constexpr std::int64_t usual_period = 120;

// Later looks are at multiples of 480, where a stream of ships is nearly always in the same phase.
constexpr std::int64_t first_look = 30;

// The populations at the looks so far.
class Trend {
 public:
  void add(std::int64_t population) { populations_.push_back(population); }

  std::int64_t population() const { return back(0); }
  std::int64_t first_population() const { return populations_.front(); }

  // The same way at each of the last three looks.
  bool rises() const { return looks() > 4 && std::min({gain(0), gain(1), gain(2)}) > 0; }
  bool goes_one_way() const { return rises() || (looks() > 4 && std::max({gain(0), gain(1), gain(2)}) < 0); }

  // Faster than any stream of ships, since the last look.
  bool swells() const { return looks() > 1 && back(0) / 5 > back(1) / 2 + 100; }

  // Each of so many last gains was well above the one before, as under linear growth.
  bool gains_rise(std::size_t count) const {
    if (looks() < count + 3) return false;
    for (std::size_t look = 0; look < count; ++look) {
      if (gain(look + 1) <= 0 || gain(look) - gain(look + 1) <= gain(look + 1) / 4) return false;
    }
    return true;
  }

  // By a good part, or too steadily for chance.
  bool keeps_growing() const { return rises() && (back(0) - back(2) > back(0) / 8 || gains_rise(4)); }

 private:
  std::size_t looks() const { return populations_.size(); }
  std::int64_t back(std::size_t count) const { return populations_[looks() - 1 - count]; }
  std::int64_t gain(std::size_t count) const { return back(count) - back(count + 1); }

  std::vector<std::int64_t> populations_;
};

Probe::Moment moment_of(const Cells& start) {
  return {start, 0, start.bounding_box().value_or(Box{}).corner()};
}

class Search {
 public:
  Search(const Cells& start, ObjectBook& book, const FateSearch& search)
      : book_(book),
        search_(search),
        cap_(std::min(search.cap, most_lifespan)),
        probe_(book.rule(), moment_of(start), search.engine) {}

  Fate run() {
    // Just after the lifespan, a glider may still be too close to the rest to be told apart.
    const std::int64_t end = round_up(search_.is_last_stage ? cap_ + cap_ / 8 + 256 : cap_, 480);
    for (std::int64_t time = 0;; time = 2 * time + time / 2 >= end ? end : std::max(2 * time, first_look)) {
      look_at(time);
      if (time != end && time < search_.first_try) {
        if (time == 0) keep_moment();
        continue;
      }
      keep_moment();
      is_last_look_ = time == end && search_.is_last_stage;
      if (std::optional<Fate> fate = try_settled()) return fate->lifespan <= cap_ ? std::move(*fate) : Fate();
      if (std::optional<Fate> fate = try_growth()) return std::move(*fate);
      if (time == end || unrest_ > search_.farthest_unrest) return {};
    }
  }

  void hand_back() {
    if (!search_.on_unsettled) return;
    Probe::Moment furthest = at_cap_ ? std::move(*at_cap_) : probe_.moment();
    search_.on_unsettled(std::move(furthest.cells), furthest.time);
  }

 private:
  void advance_to(std::int64_t time) {
    if (search_.on_unsettled && !at_cap_ && time > cap_) {
      probe_.advance_to(cap_, search_.on_progress);
      at_cap_ = probe_.moment();
    }
    probe_.advance_to(time, search_.on_progress);
  }

  void look_at(std::int64_t time) {
    std::optional<std::int64_t> just_before;
    if (time - usual_period > probe_.time()) {
      advance_to(time - usual_period);
      just_before = probe_.population();
    }
    advance_to(time);
    trend_.add(probe_.population());
    is_restless_ = just_before && just_before != trend_.population();
  }

  void keep_moment() {
    if (trend_.population() <= most_listed_cells) moments_.push_back(probe_.moment());
  }

  Probe probe_at(const Probe::Moment& moment) const { return {book_.rule(), moment, search_.engine}; }

  // Whether this look may end the search, so that nothing can wait for the next.
  bool is_urgent() const { return is_last_look_ || probe_.time() > search_.farthest_unrest; }

  bool may_have_settled() const {
    const std::int64_t cells = trend_.population();
    if (cells > most_listed_cells) return false;
    if (is_last_look_) return true;
    if (trend_.swells()) return false;
    const bool is_early = cells > many_cells && probe_.time() <= 2 * usual_period;
    return is_urgent() || !(is_early || (trend_.goes_one_way() && is_restless_));
  }

  std::optional<Fate> try_settled() {
    if (!may_have_settled()) return std::nullopt;
    const std::int64_t time = probe_.time();
    const Shape cells = probe_.shape();
    Partition parts = partition(book_, cells, time, short_watch);
    // Long watches find long periods, but cost more than the stepping, so they grow behind it.
    const std::int64_t watch = std::max((search_.searched_before + time) / 16,
                                        is_last_look_ ? std::min<std::int64_t>(time, 4096) : 0);
    const bool is_due =
        is_urgent() ? !trend_.keeps_growing() : !trend_.goes_one_way() && watch >= 3 * last_watch_;
    if (!parts.settled && watch > short_watch && is_due) {
      parts = partition(book_, cells, time, watch);
      last_watch_ = watch;
    }
    if (parts.unrest) unrest_ = std::max(std::abs(parts.unrest->x), std::abs(parts.unrest->y));
    if (!parts.settled) return std::nullopt;

    // A generation that is foretold is followed only by such, unless clusters meet after it.
    std::int64_t lifespan = first_foretold(parts, -1);
    if (const auto meeting = last_meeting(parts.clusters, lifespan, parts.time))
      lifespan = first_foretold(parts, *meeting);
    return Fate{Fate::Kind::settled, std::move(parts.clusters), lifespan};
  }

  // A generation after `too_early` that is foretold, where the one before is not.
  std::int64_t first_foretold(const Partition& parts, std::int64_t too_early) const {
    const std::vector<PlacedCluster>& clusters = parts.clusters;
    const auto foretold = [&](Probe& probe) {
      if (probe.time() <= too_early) return false;
      std::int64_t cells = 0;
      for (const PlacedCluster& placed : clusters) cells += placed.cells_at(probe.time());
      // The population leaves out the boundary cells of a History rule.
      const bool may_be = book_.rule().rule().family() == Rule::Family::history ? probe.population() <= cells
                                                                                : probe.population() == cells;
      return may_be && all_cells_at(clusters, probe.time()) == probe.shape();
    };
    auto moment = moments_.rbegin();
    std::int64_t good = parts.time;
    if (moment->time == good) ++moment;
    for (; moment != moments_.rend(); ++moment) {
      Probe earlier = probe_at(*moment);
      if (!foretold(earlier)) break;
      good = moment->time;
    }
    if (moment == moments_.rend()) return good;
    for (Probe::Moment bad = *moment; good - bad.time > 1;) {
      Probe middle = probe_at(bad);
      middle.advance_to(std::max(too_early, (bad.time + good) / 2));
      if (foretold(middle)) {
        good = middle.time();
      } else {
        bad = middle.moment();
      }
    }
    return good;
  }

  std::optional<Fate> try_growth() {
    if (!search_.notice_growth || !trend_.rises()) return std::nullopt;
    const std::int64_t time = probe_.time();
    const bool may_be_linear = !trend_.swells() && (trend_.gains_rise(2) || is_urgent());
    if (may_be_linear && trend_.population() <= most_listed_cells && time >= 960) {
      // A watch that is no longer than an earlier one is only for a pattern that has changed since.
      std::int64_t watch = std::min(2 * time, search_.growth_effort / (trend_.population() + 200));
      if (watch <= longest_growth_watch_) watch /= 4;
      longest_growth_watch_ = std::max(longest_growth_watch_, watch);
      const std::optional<LinearGrowth> growth = find_linear_growth(book_.rule(), moments_.back(), watch);
      if (growth && keeps_up(*growth)) {
        const auto gun_period = find_gun_period(book_, moments_.back(), *growth, search_.engine);
        return Fate{.kind = gun_period ? Fate::Kind::gun : Fate::Kind::linear_growth,
                    .growth_period = gun_period.value_or(growth->period)};
      }
    }
    const bool explosive = trend_.population() - trend_.first_population() >
                           std::max(search_.explosive_population, trend_.first_population());
    if (trend_.keeps_growing() && (explosive || (is_last_look_ && time > 100'000)))
      return Fate{Fate::Kind::other_growth};
    return std::nullopt;
  }

  // A stream can still run into something. Growth this regular suits HashLife, so it can be followed far.
  bool keeps_up(const LinearGrowth& growth) {
    const std::int64_t time = probe_.time();
    if (time < growth_changes_after_) return false;
    const std::int64_t goal = std::max(4 * time, std::min(search_.growth_holds_until, most_lifespan));
    Probe later(book_.rule(), moments_.back(), goal > 4 * time ? "hashlife" : search_.engine);
    for (std::int64_t age = 4 * time;; age = std::min(goal, 4 * age)) {
      const std::int64_t periods = (age - time) / growth.period;
      later.advance_to(time + periods * growth.period);
      if (later.population() != trend_.population() + periods * growth.gain) return false;
      if (age == goal) return true;
      growth_changes_after_ = age;
    }
  }

  ObjectBook& book_;
  const FateSearch& search_;
  std::int64_t cap_;
  Probe probe_;
  Trend trend_;
  std::vector<Probe::Moment> moments_;  // at the looks
  std::optional<Probe::Moment> at_cap_;
  std::int64_t last_watch_ = 0;
  std::int64_t longest_growth_watch_ = 0;
  bool is_last_look_ = false;
  bool is_restless_ = false;               // its population is not as a usual period ago
  std::int64_t unrest_ = 0;                // how far out the last part that did not repeat was
  std::int64_t growth_changes_after_ = 0;  // of linear growth that did not keep up
};

}  // namespace

BigInt Fate::period() const {
  std::set<std::int64_t> periods;
  for (const PlacedCluster& placed : clusters) periods.insert(placed.orbit().period());
  BigInt common = 1;
  for (const std::int64_t each : periods) common = lcm(common, BigInt(each));
  return common;
}

Fate find_fate(const Cells& start, ObjectBook& book, const FateSearch& search) {
  const Box box = start.bounding_box().value_or(Box{});
  if (box.width > most_lifespan || box.height > most_lifespan) return {};
  const ObjectBook::Stoppable stoppable(book, search.stop);
  Search work(start, book, search);
  Fate fate{Fate::Kind::stopped};
  try {
    fate = work.run();
  } catch (const SearchStopped&) {  // NOLINT(bugprone-empty-catch)
  } catch (...) {
    work.hand_back();
    throw;
  }
  if (fate.kind != Fate::Kind::settled) work.hand_back();
  return fate;
}

std::optional<std::vector<PlacedCluster>> find_debris(const Cells& start, std::int64_t time, ObjectBook& book,
                                                      const FateSearch& search) {
  const ObjectBook::Stoppable stoppable(book, search.stop);
  try {
    Probe probe(book.rule(), moment_of(start), search.engine);
    probe.advance_to(time);
    return clusters_among(book, probe.shape(), time, short_watch);
  } catch (const SearchStopped&) {
    return std::nullopt;
  }
}

}  // namespace lightcone
