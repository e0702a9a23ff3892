#include "core/analysis/object_book.hpp"

#include <algorithm>
#include <cmath>

#include "core/analysis/object_code.hpp"
#include "core/analysis/objects.hpp"

namespace lightcone {
namespace {

// It is only a cache, so a full book starts again.
constexpr std::int64_t most_cells_in_book = 200'000;

}  // namespace

Cluster::Cluster(Orbit whole) : orbit(std::move(whole)), low{HUGE_VAL, HUGE_VAL}, high{-HUGE_VAL, -HUGE_VAL} {
  for (std::int64_t time = 0; time < orbit.period(); ++time) {
    const Rect box = orbit.bounds_at(time);
    const auto cover = [&](int axis, std::int64_t shift, std::int64_t first, std::int64_t last) {
      velocity[axis] = static_cast<double>(shift) / static_cast<double>(orbit.period());
      const double travelled = velocity[axis] * static_cast<double>(time);
      low[axis] = std::min(low[axis], static_cast<double>(first) - travelled);
      high[axis] = std::max(high[axis], static_cast<double>(last) - travelled);
    };
    cover(0, orbit.shift().x, box.x, box.right() - 1);
    cover(1, orbit.shift().y, box.y, box.bottom() - 1);
  }
}

const std::vector<Object>& Cluster::objects() const {
  if (!objects_.empty()) return objects_;
  const std::vector<Shape> parts = split_into_objects(orbit);
  if (parts.size() == 1) return objects_ = {{apgcode_of(orbit), orbit.period()}};
  std::vector<Object> objects;
  for (const Shape& part : parts) {
    const Orbit own = Orbit::find(orbit.rule(), part, orbit.period()).value();
    objects.push_back({apgcode_of(own), own.period()});
  }
  return objects_ = std::move(objects);
}

Shape all_cells_at(std::span<const PlacedCluster> clusters, std::int64_t time) {
  Shape all;
  for (const PlacedCluster& cluster : clusters) {
    const Shape cells = cluster.at(time);
    all.insert(all.end(), cells.begin(), cells.end());
  }
  sort_cells(all);
  return all;
}

std::optional<PlacedCluster> ObjectBook::identify(Shape shape, std::int64_t time, std::int64_t most_period) {
  const Point corner = bounds_of(shape).corner();
  Shape key = moved(std::move(shape), -corner);
  if (const auto known = clusters_.find(key); known != clusters_.end()) {
    if (known->second->orbit.period() > most_period) return std::nullopt;
    return PlacedCluster{known->second, corner, time};
  }
  std::optional<Orbit> orbit = Orbit::find(rule_, key, most_period);
  if (!orbit) return std::nullopt;
  const std::int64_t cells = std::ssize(key) + orbit->total_cells();
  auto cluster = std::make_shared<const Cluster>(std::move(*orbit));
  if (cells <= most_cells_in_book) {
    if ((cells_ += cells) > most_cells_in_book) {
      clusters_.clear();
      cells_ = cells;
    }
    clusters_.emplace(std::move(key), cluster);
  }
  return PlacedCluster{std::move(cluster), corner, time};
}

}  // namespace lightcone
