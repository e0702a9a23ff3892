#include "core/analysis/census.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/analysis/census/soup_arena.hpp"
#include "core/analysis/fate.hpp"
#include "core/simulation.hpp"
#include "lightcone/error.hpp"

namespace lightcone {
namespace {

// Several times the longest life that is known of a 16x16 soup in Life, about 52,000 generations.
constexpr std::int64_t soup_cap = 200'000;
constexpr std::int64_t explosive_population = 20'000;
constexpr std::int64_t farthest_unrest = 2000;
constexpr std::int64_t growth_effort = 50'000'000;  // what soups make has short periods

// About where apgsearch gives up on linear growth and counts what it has left, so that totals compare.
constexpr std::int64_t debris_generation = 30'000;

void add_object(CensusTally& tally, std::string_view apgcode, CensusTally::Object more) {
  const auto [entry, is_new] = tally.objects.try_emplace(std::string(apgcode), more);
  if (!is_new)
    entry->second = {entry->second.count + more.count, std::min(entry->second.sample, more.sample)};
}

void add_long_lived(CensusTally& tally, CensusTally::LongLived soup) {
  std::vector<CensusTally::LongLived>& list = tally.long_lived;
  const auto rank = [](const CensusTally::LongLived& entry) {
    return std::pair(-entry.lifespan, entry.soup);
  };
  list.insert(std::ranges::upper_bound(list, rank(soup), {}, rank), soup);
  if (list.size() > CensusTally::most_long_lived) list.pop_back();
}

const Rule& checked(const Rule& rule) {
  if (rule.family() != Rule::Family::two_state || !rule.topology.unbounded()) {
    throw UsageError(
        fmt::format("a census needs a two-state rule on the unbounded plane, not {}", rule.name()));
  }
  return rule;
}

}  // namespace

void CensusTally::merge(const CensusTally& other) {
  soups += other.soups;
  for (const auto& [apgcode, object] : other.objects) add_object(*this, apgcode, object);
  for (const LongLived& soup : other.long_lived) add_long_lived(*this, soup);
}

class CensusSearcher::Work {
 public:
  Work(const CensusJob& job, std::string_view simd)
      : seed_(job.seed),
        symmetry_(find_soup_symmetry(job.symmetry)),
        book_({job.rule, false,
               make_engine_setup(checked(job.rule), {.threads = 1, .simd = std::string(simd)})}),
        search_{.cap = soup_cap,
                .growth_effort = growth_effort,
                .explosive_population = explosive_population,
                .farthest_unrest = farthest_unrest,
                .engine = "tiles"},
        arena_(book_) {}

  CensusTally search(std::uint64_t first, std::uint64_t count, std::int64_t least_lifespan,
                     const StopCondition& stop) {
    CensusTally tally;
    std::vector<CensusTally::LongLived> bounds;
    search_.stop = {.interrupt = stop.interrupt, .deadline = stop.deadline};
    for (; tally.soups < count && !(tally.soups == 0 ? stop.met() : stop.met_between_steps());
         ++tally.soups) {
      const std::uint64_t soup = first + tally.soups;
      const std::optional<std::int64_t> bound =
          arena_.settle(rows_of(soup), [&](const auto& cluster) { count_cluster(cluster, soup); });
      if (!bound && !follow(soup, tally)) break;
      if (bound && *bound >= least_lifespan) bounds.push_back({soup, *bound});
    }
    for (const auto& [address, counted] : clusters_) {
      for (const Object& object : counted.cluster->objects())
        add_object(tally, object.apgcode, counted.tally);
    }
    clusters_.clear();

    search_.stop = {};
    std::ranges::stable_sort(bounds, std::greater(), &CensusTally::LongLived::lifespan);
    for (const auto [soup, bound] : bounds) {
      if (bound < tally.lifespan_to_beat()) break;
      add_long_lived(tally, {soup, exact_lifespan(soup, bound)});
    }
    std::erase_if(tally.long_lived,
                  [&](const CensusTally::LongLived& soup) { return soup.lifespan < least_lifespan; });
    return tally;
  }

 private:
  struct Counted {
    std::shared_ptr<const Cluster> cluster;
    CensusTally::Object tally;
  };

  std::string text_of(std::uint64_t soup) const { return seed_ + std::to_string(soup); }
  SoupRows rows_of(std::uint64_t soup) const { return census_soup_rows(text_of(soup), symmetry_); }

  void count_cluster(const std::shared_ptr<const Cluster>& cluster, std::uint64_t soup) {
    Counted& counted = clusters_[cluster.get()];
    if (counted.tally.count++ == 0) counted = {cluster, {1, soup}};
  }

  // The general search. False where it was stopped.
  bool follow(std::uint64_t soup, CensusTally& tally) {
    const Cells start = cells_of(census_soup(text_of(soup), symmetry_));
    const Fate fate = find_fate(start, book_, search_);
    switch (fate.kind) {
      case Fate::Kind::stopped: return false;
      case Fate::Kind::gun:
      case Fate::Kind::linear_growth: {
        const auto debris = find_debris(start, debris_generation, book_, search_);
        if (!debris) return false;
        for (const PlacedCluster& placed : *debris) count_cluster(placed.cluster, soup);
        add_object(tally, linear_growth_code, {1, soup});
        break;
      }
      case Fate::Kind::other_growth: add_object(tally, explosive_growth_code, {1, soup}); break;
      case Fate::Kind::unknown: add_object(tally, unsettled_code, {1, soup}); break;
      case Fate::Kind::settled:
        for (const PlacedCluster& placed : fate.clusters) count_cluster(placed.cluster, soup);
        add_long_lived(tally, {soup, fate.lifespan});
    }
    return true;
  }

  // Starts the general search shortly before the end, and earlier if that was already settled.
  std::int64_t exact_lifespan(std::uint64_t soup, std::int64_t bound) {
    FateSearch search = search_;
    for (search.first_try = 120;; search.first_try *= 4) {
      const auto [cells, generation] = arena_.cells_before(rows_of(soup), bound - search.first_try);
      const std::int64_t more = find_fate(cells_of(cells), book_, search).lifespan;
      if (more > 0 || generation == 0) return generation + more;
    }
  }

  std::string seed_;
  const SoupSymmetry& symmetry_;
  ObjectBook book_;
  FateSearch search_;
  SoupArena arena_;
  std::unordered_map<const Cluster*, Counted> clusters_;
};

CensusSearcher::CensusSearcher(const CensusJob& job, std::string_view simd)
    : work_(std::make_unique<Work>(job, simd)) {}

CensusSearcher::~CensusSearcher() = default;

CensusTally CensusSearcher::search(std::uint64_t first, std::uint64_t count, std::int64_t least_lifespan,
                                   const StopCondition& stop) {
  return work_->search(first, count, least_lifespan, stop);
}

}  // namespace lightcone
