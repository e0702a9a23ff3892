#include "core/analysis/partition.hpp"

#include <algorithm>

#include "core/analysis/meetings.hpp"
#include "core/analysis/probe.hpp"

namespace lightcone {
namespace {

// A watch that is much longer than this is prepared by one of this length.
constexpr std::int64_t middle_watch = 1024;

std::int64_t affordable_watch(std::int64_t cells) { return 400'000'000 / (cells + 200); }

// A spark that a ship has left behind is joined to it only through its past, so all but the quickest looks
// cut the cells after a lead-in.
std::int64_t lead_for(std::int64_t watch) {
  return watch > short_watch ? std::min<std::int64_t>(watch & ~1, 256) : 0;
}

// Cells at an even time, cut into parts that evolve apart for the watch.
struct Parts {
  Parts(const ShapeRule& rule, const Shape& cells, std::int64_t start, std::int64_t watch, std::int64_t lead)
      : time(start + lead), envelope(envelope_of(rule, cells, lead + watch)), labels(group_labels(envelope)) {
    if (lead == 0) {
      cut(cells);
    } else {
      Probe probe(rule, cells);
      probe.advance_to(lead);
      cut(probe.shape());
    }
  }

  void cut(const Shape& cells) {
    shapes.resize(labels.empty() ? 0 : std::ranges::max(labels) + 1);
    std::size_t place = 0;
    for (const Cell& cell : cells) {
      while (envelope[place].at != cell.at) ++place;
      shapes[labels[place]].push_back(cell);
    }
  }

  // They are the cheapest to fail.
  std::vector<Shape> take_smallest_first() {
    std::erase(shapes, Shape());
    std::ranges::stable_sort(shapes, {}, &Shape::size);
    return std::move(shapes);
  }

  std::int64_t time;
  Shape envelope;
  std::vector<std::size_t> labels;  // the part of each cell of the envelope
  std::vector<Shape> shapes;        // the cells of each part, if any are left
};

// Ships that follow one another leave one trail, and together they may have a vast period, or none. A
// shorter watch tells them apart.
std::optional<Partition> identify_ships(ObjectBook& book, const Shape& part, std::int64_t time,
                                        std::int64_t most_period) {
  for (const std::int64_t watch : {std::int64_t{4}, short_watch}) {
    if (watch >= most_period) break;
    Parts parts(book.rule(), part, time, watch, watch);
    const std::vector<Shape> shapes = parts.take_smallest_first();
    Partition ships{.time = parts.time};
    const auto is_ship = [&](const Shape& shape) {
      const std::optional<PlacedCluster> cluster = book.identify(shape, ships.time, most_period);
      if (cluster) ships.clusters.push_back(*cluster);
      return cluster && cluster->orbit().moves();
    };
    if (shapes.size() > 1 && std::ranges::all_of(shapes, is_ship) && !will_meet(ships.clusters, ships.time))
      return ships;
  }
  return std::nullopt;
}

Partition identify_all(ObjectBook& book, Parts parts, std::int64_t watch,
                       std::vector<PlacedCluster> others = {}) {
  Partition found{.time = parts.time, .clusters = std::move(others)};
  for (const Shape& part : parts.take_smallest_first()) {
    if (std::optional<PlacedCluster> cluster = book.identify(part, parts.time, watch)) {
      found.clusters.push_back(std::move(*cluster));
    } else if (const std::optional<Partition> ships = identify_ships(book, part, parts.time, watch)) {
      found.clusters.insert(found.clusters.end(), ships->clusters.begin(), ships->clusters.end());
      found.time = std::max(found.time, ships->time);
    } else {
      return {.unrest = part.front().at};
    }
  }
  found.settled = !will_meet(found.clusters, found.time);
  return found;
}

// Oscillators that a shorter watch has shown are set aside, so that they cost nothing. Any that the rest
// then comes near is put back, for another try. Periods 1 and 2 can stay, as the engine lets them sleep.
Partition watch_long(ObjectBook& book, const Shape& cells, std::int64_t time, std::int64_t watch) {
  const Parts first(book.rule(), cells, time, middle_watch, lead_for(middle_watch));
  std::vector<std::optional<PlacedCluster>> aside(first.shapes.size());
  std::int64_t awake = 0;
  bool all_known = true;
  for (std::size_t part = 0; part < aside.size(); ++part) {
    if (first.shapes[part].empty()) continue;
    std::optional<PlacedCluster> cluster = book.identify(first.shapes[part], first.time, middle_watch);
    all_known = all_known && cluster;
    if (!cluster || cluster->orbit().moves()) {
      awake += std::ssize(first.shapes[part]);
    } else if (cluster->orbit().period() > 2) {
      aside[part] = std::move(cluster);
    }
  }
  // Ships that will meet something may be going round in an oscillator.
  if (Partition found = all_known ? identify_all(book, first, middle_watch) : Partition(); found.settled)
    return found;

  for (int tries_left = 2;; --tries_left) {
    Shape running;
    for (std::size_t part = 0; part < aside.size(); ++part) {
      if (!aside[part]) running.insert(running.end(), first.shapes[part].begin(), first.shapes[part].end());
    }
    sort_cells(running);
    watch = std::min(watch, affordable_watch(awake));
    Parts second(book.rule(), running, first.time, watch, lead_for(watch));
    const std::int64_t awake_before = awake;
    const auto put_back = [&](std::size_t part) {
      if (std::exchange(aside[part], {})) awake += std::ssize(first.shapes[part]);
    };
    for_each_close_pair(first.envelope, second.envelope,
                        [&](std::size_t cell, std::size_t) { put_back(first.labels[cell]); });
    if (awake == awake_before) {
      std::vector<PlacedCluster> others;
      for (std::optional<PlacedCluster>& cluster : aside) {
        if (cluster) others.push_back(std::move(*cluster));
      }
      return identify_all(book, std::move(second), watch, std::move(others));
    }
    for (std::size_t part = 0; part < aside.size() && tries_left == 0; ++part) put_back(part);
  }
}

}  // namespace

Partition partition(ObjectBook& book, const Shape& cells, std::int64_t time, std::int64_t watch) {
  const std::int64_t affordable = std::max(short_watch, affordable_watch(std::ssize(cells)));
  if (watch > 4 * middle_watch && affordable >= middle_watch) return watch_long(book, cells, time, watch);
  watch = std::min(watch, affordable);
  return identify_all(book, Parts(book.rule(), cells, time, watch, lead_for(watch)), watch);
}

std::vector<PlacedCluster> clusters_among(ObjectBook& book, const Shape& cells, std::int64_t time,
                                          std::int64_t watch) {
  Parts parts(book.rule(), cells, time, watch, lead_for(watch));
  std::vector<PlacedCluster> clusters;
  for (Shape& part : parts.take_smallest_first()) {
    if (auto cluster = book.identify(std::move(part), parts.time, watch))
      clusters.push_back(std::move(*cluster));
  }
  return clusters;
}

}  // namespace lightcone
