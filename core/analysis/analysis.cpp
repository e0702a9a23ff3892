#include "core/analysis/analysis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "core/analysis/cycle.hpp"
#include "core/analysis/fate.hpp"
#include "core/analysis/object_code.hpp"
#include "core/analysis/object_names.hpp"

namespace lightcone {
namespace {

constexpr std::int64_t least_methuselah_lifespan = 100;
constexpr std::int64_t most_whole_cells = 10'000'000;  // in all phases, for an apgcode and a range of rules

std::string kind_of_settled(std::int64_t lifespan, const BigInt& period, const BigInt& population) {
  if (lifespan > 0) return lifespan >= least_methuselah_lifespan ? "methuselah" : "transient";
  return population == 0 ? "empty" : period == 1 ? "still life" : "oscillator";
}

std::vector<ObjectCount> count_objects(const ObjectBook& book, const std::vector<PlacedCluster>& clusters) {
  std::map<std::pair<std::string_view, std::int64_t>, std::uint64_t> counts;
  for (const PlacedCluster& placed : clusters) {
    for (const Object& object : placed.cluster->objects()) ++counts[{object.apgcode, object.period}];
  }
  std::vector<ObjectCount> objects;
  objects.reserve(counts.size());
  for (const auto& [key, count] : counts) {
    objects.push_back(
        {std::string(key.first), std::string(object_name(book.rule().rule(), key.first)), key.second, count});
  }
  std::ranges::stable_sort(objects, std::greater(), &ObjectCount::count);
  return objects;
}

// For a pattern that has been settled from the start.
void describe_whole(Analysis& analysis, const ShapeRule& rule, const std::vector<PlacedCluster>& clusters) {
  const Cluster& first = *clusters.front().cluster;
  const auto keeps_up = [&](const PlacedCluster& other) { return other.cluster->velocity == first.velocity; };
  if (!std::ranges::all_of(clusters, keeps_up)) {
    analysis.kind = "constellation";
    return;
  }
  analysis.shift = Point{};
  if (first.orbit.moves()) {
    const std::int64_t laps = clamp_to_int64(*analysis.period / first.orbit.period(), 1, INT32_MAX);
    analysis.kind = "spaceship";
    analysis.shift = {first.orbit.shift().x * laps, first.orbit.shift().y * laps};
    analysis.speed = describe_speed(first.orbit.shift(), first.orbit.period());
  }
  if (*analysis.period * *analysis.population > most_whole_cells) return;
  std::optional<Orbit> together;
  if (clusters.size() > 1) together = Orbit::find(rule, all_cells_at(clusters, 0), analysis.period->get_si());
  const Orbit& orbit = clusters.size() > 1 ? together.value() : first.orbit;
  const bool is_one_object = clusters.size() == 1 && first.objects().size() == 1;
  analysis.apgcode = is_one_object ? first.objects().front().apgcode : apgcode_of(orbit);
  analysis.name = object_name(rule.rule(), analysis.apgcode);
  analysis.rules = rule_range_of(orbit);
}

std::optional<Analysis> analyse_on_plane(const Pattern& pattern, const AnalysisOptions& options) {
  ObjectBook book(
      {pattern.rule, is_odd(pattern.generation), make_engine_setup(pattern.rule, options.simulation)});
  const Fate fate = find_fate(pattern.cells, book,
                              {.cap = options.cap,
                               .growth_holds_until = options.cap,
                               .engine = options.simulation.engine,
                               .stop = options.stop,
                               .on_progress = options.on_progress});
  switch (fate.kind) {
    case Fate::Kind::stopped: return std::nullopt;
    case Fate::Kind::unknown: return Analysis();
    case Fate::Kind::gun: return Analysis{"gun", fate.growth_period};
    case Fate::Kind::linear_growth: return Analysis{"linear growth", fate.growth_period};
    case Fate::Kind::other_growth: return Analysis{"growth"};
    case Fate::Kind::settled: break;
  }
  const ObjectBook::Stoppable stoppable(book, options.stop);
  const auto counts = [&](const Cell& cell) {
    return (cell.state & low_bits(pattern.rule.counted_planes())) != 0;
  };
  Analysis analysis{.period = fate.period(),
                    .lifespan = fate.lifespan,
                    .population = std::ranges::count_if(all_cells_at(fate.clusters, fate.lifespan), counts),
                    .objects = count_objects(book, fate.clusters)};
  analysis.kind = kind_of_settled(fate.lifespan, *analysis.period, *analysis.population);
  if (fate.lifespan == 0 && !fate.clusters.empty()) describe_whole(analysis, book.rule(), fate.clusters);
  return analysis;
}

// Objects are not told apart here, since they may lean on an edge or wrap round one.
std::optional<Analysis> analyse_on_grid(const Pattern& pattern, const AnalysisOptions& options) {
  Simulation simulation(pattern, options.simulation);
  const auto age = [&] { return BigInt(simulation.generation() - pattern.generation).get_si(); };
  CycleHunt hunt(
      simulation, pattern, {},
      [&] {
        if (options.on_progress) options.on_progress(age());
      },
      options.simulation.memory);
  const CycleSearch::Outcome outcome = hunt.find(options.cap, options.stop);
  if (outcome == CycleSearch::Outcome::stopped) return std::nullopt;
  if (outcome != CycleSearch::Outcome::found) return Analysis();
  const BigInt population = simulation.population();
  return Analysis{.kind = kind_of_settled(age(), hunt.period(), population),
                  .period = hunt.period(),
                  .lifespan = age(),
                  .population = population};
}

}  // namespace

std::optional<Analysis> analyse(const Pattern& pattern, const AnalysisOptions& options) {
  try {
    return pattern.rule.topology.unbounded() ? analyse_on_plane(pattern, options)
                                             : analyse_on_grid(pattern, options);
  } catch (const SearchStopped&) {
    return std::nullopt;
  }
}

Description describe(const Analysis& analysis) {
  Description lines{{"kind", analysis.kind}};
  if (!analysis.name.empty()) lines.emplace_back("name", analysis.name);
  if (analysis.period) lines.emplace_back("period", analysis.period->get_str());
  if (!analysis.speed.empty()) {
    lines.emplace_back("speed", fmt::format("{}, by ({}, {}) each period", analysis.speed, analysis.shift->x,
                                            analysis.shift->y));
  }
  if (!analysis.apgcode.empty()) lines.emplace_back("apgcode", analysis.apgcode);
  if (analysis.lifespan.value_or(0) > 0) lines.emplace_back("lifespan", std::to_string(*analysis.lifespan));
  if (analysis.population) lines.emplace_back("population", analysis.population->get_str());
  if (analysis.rules) {
    lines.emplace_back("rules", fmt::format("{} to {}", analysis.rules->required, analysis.rules->greatest));
    lines.emplace_back("required", analysis.rules->required);
    lines.emplace_back("forbidden", analysis.rules->forbidden);
    lines.emplace_back("free", analysis.rules->free);
  }
  const char* label = "objects";
  for (const ObjectCount& object : analysis.objects.value_or(std::vector<ObjectCount>())) {
    if (object.apgcode == analysis.apgcode && !object.apgcode.empty()) continue;
    const std::string what = object.apgcode.empty() ? fmt::format("of period {}", object.period)
                             : object.name.empty()  ? object.apgcode
                                                    : fmt::format("{} ({})", object.name, object.apgcode);
    lines.emplace_back(std::exchange(label, ""), fmt::format("{} {}", object.count, what));
  }
  return lines;
}

std::string describe_speed(Point shift, std::int64_t period) {
  const std::int64_t common = std::gcd(std::gcd(shift.x, shift.y), period);
  const auto [less, more] = std::minmax({std::abs(shift.x) / common, std::abs(shift.y) / common});
  const std::string divisor = period == common ? "" : fmt::format("/{}", period / common);
  if (less != 0 && less != more) return fmt::format("({},{})c{} oblique", more, less, divisor);
  return fmt::format("{}c{} {}", more == 1 ? "" : std::to_string(more), divisor,
                     less == 0 ? "orthogonal" : "diagonal");
}

}  // namespace lightcone
