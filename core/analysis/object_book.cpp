#include "core/analysis/object_book.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/formats/apgcode.hpp"

namespace lightcone {
namespace {

// It is only a cache, so a full book starts again.
constexpr std::size_t most_cells_in_book = 200'000;

// Longer codes help nobody, and cost time for each phase and orientation. Catagolue writes "ov_" too.
constexpr std::int64_t most_coded_area = 1 << 18;

std::string phase_code(const Shape& shape) {
  const Rect bounds = bounds_of(shape);
  const std::int64_t stride = ceil_div(bounds.width, 64);
  std::vector<std::uint64_t> words(stride * bounds.height);
  const Bitmap bitmap{words.data(), stride};
  for (const Cell& cell : shape) bitmap.set_state(cell.at - bounds.corner(), 1);
  return encode_apgcode_phase(bitmap, {0, 0, bounds.width, bounds.height});
}

Cluster cluster_of(Orbit orbit) {
  Cluster cluster{std::move(orbit), {}, {HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
  const Orbit& whole = cluster.orbit;
  for (std::int64_t time = 0; time < whole.period(); ++time) {
    const Rect box = bounds_of(whole.phases[time]);
    const auto cover = [&](int axis, std::int64_t shift, std::int64_t first, std::int64_t last) {
      cluster.velocity[axis] = static_cast<double>(shift) / static_cast<double>(whole.period());
      const double travelled = cluster.velocity[axis] * static_cast<double>(time);
      cluster.low[axis] = std::min(cluster.low[axis], static_cast<double>(first) - travelled);
      cluster.high[axis] = std::max(cluster.high[axis], static_cast<double>(last) - travelled);
    };
    cover(0, whole.shift.x, box.x, box.right() - 1);
    cover(1, whole.shift.y, box.y, box.bottom() - 1);
  }
  return cluster;
}

}  // namespace

std::string apgcode_of(const ShapeRule& rule, const Orbit& orbit) {
  const Rule::Family family = rule.rule().family();
  if (rule.rule().states() > 2 && family != Rule::Family::history) return {};
  const std::string prefix = orbit.moves()         ? fmt::format("q{}", orbit.period())
                             : orbit.period() == 1 ? fmt::format("s{}", orbit.phases[0].size())
                                                   : fmt::format("p{}", orbit.period());
  std::string least;
  // A code is read at an even generation, so under a flashing background only those phases can stand for it.
  for (std::int64_t time = 0; time < orbit.period(); ++time) {
    if (rule.flashes() && rule.is_odd_generation(time)) continue;
    rule.poll();
    const Rect bounds = bounds_of(orbit.phases[time]);
    if (bounds.width * bounds.height > most_coded_area) return "ov_" + prefix;
    for (int orientation = 0; orientation < orientations; ++orientation) {
      if (!rule.keeps_behaviour(orientation)) continue;
      std::string code = phase_code(oriented(orbit.phases[time], orientation));
      if (least.empty() || precedes_apgcode(code, least)) least = std::move(code);
    }
  }
  return fmt::format("x{}_{}", prefix, least);
}

const std::vector<Object>& ObjectBook::objects_in(const Cluster& cluster) const {
  if (!cluster.objects.empty()) return cluster.objects;
  std::vector<Object> objects;
  for (const Orbit& part : split_into_objects(rule_, cluster.orbit))
    objects.push_back({apgcode_of(rule_, part), part.period()});
  return cluster.objects = std::move(objects);
}

Shape all_cells_at(std::span<const PlacedCluster> clusters, std::int64_t time) {
  Shape all;
  for (const PlacedCluster& cluster : clusters) std::ranges::copy(cluster.at(time), std::back_inserter(all));
  std::sort(all.begin(), all.end());
  return all;
}

std::optional<PlacedCluster> ObjectBook::identify(const Shape& shape, std::int64_t time,
                                                  std::int64_t most_period) {
  const Point corner = bounds_of(shape).corner();
  Shape key = moved(shape, -corner);
  if (const auto known = clusters_.find(key); known != clusters_.end()) {
    if (known->second->orbit.period() > most_period) return std::nullopt;
    return PlacedCluster{known->second, corner, time};
  }
  std::optional<Orbit> orbit = find_orbit(rule_, key, most_period);
  if (!orbit) return std::nullopt;
  if ((cells_ += key.size() * (orbit->period() + 1)) > most_cells_in_book) {
    clusters_.clear();
    cells_ = 0;
  }
  auto cluster = std::make_shared<const Cluster>(cluster_of(std::move(*orbit)));
  clusters_.emplace(std::move(key), cluster);
  return PlacedCluster{std::move(cluster), corner, time};
}

}  // namespace lightcone
