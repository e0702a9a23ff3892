#include "core/analysis/growth.hpp"

#include <algorithm>

#include "core/analysis/partition.hpp"

namespace lightcone {
namespace {

// The population is counted after each round of the tiles engine, which costs as much as one generation.
constexpr std::int64_t sample_gap = 8;

// A period must hold for this many samples more than three times over, and at this many single generations.
constexpr std::int64_t spare_samples = 16;
constexpr std::int64_t close_look = 128;

// A gun that turns over has a population of a shorter period.
constexpr std::int64_t most_turns = 8;
constexpr std::int64_t most_ship_period = 200;

// The gain may depend on where a period starts, since all the ships of a stream can be in one phase.
bool gains_evenly(std::int64_t first, std::int64_t second, std::int64_t third) {
  return second > first && third - second == second - first;
}

std::optional<std::int64_t> period_of_samples(const std::vector<std::int64_t>& samples) {
  for (std::int64_t period = 1; 3 * period + spare_samples < std::ssize(samples); ++period) {
    std::int64_t i = std::ssize(samples) - 2 * period - 1;
    while (i >= 0 && gains_evenly(samples[i], samples[i + period], samples[i + 2 * period])) --i;
    if (i < 0) return period;
  }
  return std::nullopt;
}

// In samples. It stops early at one that has held for a good share of the generations.
std::optional<std::int64_t> find_sampled_period(Probe probe, std::int64_t generations) {
  const std::int64_t most = generations / sample_gap;
  std::vector<std::int64_t> samples{probe.population()};
  for (std::int64_t count = std::max<std::int64_t>(128, most / 16);; count += count / 2) {
    while (std::ssize(samples) < std::min(count, most)) {
      probe.advance_to(probe.time() + sample_gap);
      samples.push_back(probe.population());
    }
    const std::optional<std::int64_t> period = period_of_samples(samples);
    if (period || count >= most) return period;
  }
}

// The populations of `close_look` generations, from times that rise.
class CloseLooks {
 public:
  explicit CloseLooks(Probe probe) : probe_(std::move(probe)) {}

  std::span<const std::int64_t> from(std::int64_t first) {
    for (std::int64_t time = std::max(first, end_); time < first + close_look; ++time) {
      probe_.advance_to(time);
      populations_.push_back(probe_.population());
    }
    end_ = first + close_look;
    return std::span(populations_).last(close_look);
  }

 private:
  Probe probe_;
  std::vector<std::int64_t> populations_;
  std::int64_t end_ = 0;
};

// The least divisor that `holds`, where those that do are its multiples.
template <class Holds>
std::int64_t least_divisor(std::int64_t number, Holds holds) {
  std::int64_t least = number;
  for (std::int64_t prime = 2; number > 1; ++prime) {
    for (bool may_divide = true; number % prime == 0; number /= prime) {
      may_divide = may_divide && holds(least / prime);
      if (may_divide) least /= prime;
    }
  }
  return least;
}

std::int64_t moving_cells(const std::vector<PlacedCluster>& clusters) {
  std::int64_t cells = 0;
  for (const PlacedCluster& placed : clusters) cells += placed.orbit().moves() ? placed.cells_at(0) : 0;
  return cells;
}

// Compares later generations with one.
class GunTest {
 public:
  GunTest(ObjectBook& book, Shape before)
      : book_(book), before_(std::move(before)), groups_(group_labels(before_)) {}

  // In a gun each ship is where the one before it was. What is not back must go its own way: ships that
  // escaped early on, and other oscillators. Gives the cells of those ships.
  std::optional<std::int64_t> strays(const Shape& after) const {
    std::vector<bool> is_lost(before_.size());
    auto found = after.begin();
    for (std::size_t i = 0; i < before_.size(); ++i) {
      while (found != after.end() && *found < before_[i]) ++found;
      if (found == after.end() || *found != before_[i]) is_lost[groups_[i]] = true;
    }
    Shape lost;
    for (std::size_t i = 0; i < before_.size(); ++i) {
      if (is_lost[groups_[i]]) lost.push_back(before_[i]);
    }
    const Partition apart = partition(book_, lost, 0, most_ship_period);
    if (!apart.settled) return std::nullopt;
    return moving_cells(apart.clusters);
  }

  std::int64_t new_ship_cells(const Shape& after) const {
    Shape added;
    std::set_difference(after.begin(), after.end(), before_.begin(), before_.end(),
                        std::back_inserter(added));
    return moving_cells(clusters_among(book_, added, 0, most_ship_period));
  }

 private:
  ObjectBook& book_;
  Shape before_;
  std::vector<std::size_t> groups_;
};

}  // namespace

std::optional<LinearGrowth> find_linear_growth(const ShapeRule& rule, const Probe::Moment& start,
                                               std::int64_t generations) {
  const auto fork = [&] { return Probe(rule, start, "tiles"); };
  const std::optional<std::int64_t> samples = find_sampled_period(fork(), generations);
  if (!samples) return std::nullopt;

  CloseLooks now(fork());
  CloseLooks after_one(fork());
  CloseLooks after_two(fork());
  const std::span first = now.from(start.time);
  // In generations it is at most `sample_gap` times as many, unless the samples missed something.
  for (const std::int64_t multiple : {1, 2, 4, 8, 16, 24, 32}) {
    const std::int64_t period = *samples * multiple;
    const std::span second = after_one.from(start.time + period);
    const std::span third = after_two.from(start.time + 2 * period);
    std::int64_t age = 0;
    while (age < close_look && gains_evenly(first[age], second[age], third[age])) ++age;
    if (age == close_look) return LinearGrowth{period, second[0] - first[0]};
  }
  return std::nullopt;
}

std::optional<std::int64_t> find_gun_period(ObjectBook& book, const Probe::Moment& start,
                                            const LinearGrowth& growth, std::string_view engine) {
  Probe probe(book.rule(), start, engine);
  const GunTest test(book, probe.shape());
  for (std::int64_t turns = 1; turns <= most_turns; ++turns) {
    const std::int64_t period = turns * growth.period;
    probe.advance_to(start.time + period);
    const Shape after = probe.shape();
    const std::optional<std::int64_t> strays = test.strays(after);
    // The new cells must be ships, since a slow puffer's are not.
    if (!strays || 2 * (test.new_ship_cells(after) - *strays) < turns * growth.gain) continue;

    // The population's period includes those of the ships, and the gun's own may be shorter.
    return least_divisor(period, [&](std::int64_t shorter) {
      if (book.rule().flashes() && shorter % 2 != 0) return false;
      Probe again(book.rule(), start, engine);
      again.advance_to(start.time + shorter);
      return test.strays(again.shape()) == strays;
    });
  }
  return std::nullopt;
}

}  // namespace lightcone
