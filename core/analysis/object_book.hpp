#pragma once

#include <memory>
#include <span>
#include <string>
#include <unordered_map>

#include "core/analysis/orbit.hpp"

namespace lightcone {

struct Object {
  std::string apgcode;
  std::int64_t period = 1;
};

// One or more objects that lie close together and repeat as a whole. The orbit's first phase has
// the corner of its box at (0, 0).
struct Cluster {
  explicit Cluster(Orbit whole);

  // Splitting and naming cost more than finding the orbit, so they wait until they are wanted.
  const std::vector<Object>& objects() const;

  Orbit orbit;

  // At time t its cells lie from `low` + t * `velocity` to `high` + t * `velocity`: x, then y.
  std::array<double, 2> velocity{};
  std::array<double, 2> low{};
  std::array<double, 2> high{};

 private:
  mutable std::vector<Object> objects_;
};

// A cluster in a universe: its first phase is at `corner` at the even time `since`.
struct PlacedCluster {
  std::shared_ptr<const Cluster> cluster;
  Point corner;
  std::int64_t since = 0;

  const Orbit& orbit() const { return cluster->orbit; }
  Shape at(std::int64_t time) const { return moved(orbit().at(time - since), corner); }
  Rect bounds_at(std::int64_t time) const { return orbit().bounds_at(time - since).moved(corner); }
  std::int64_t cells_at(std::int64_t time) const { return orbit().cells_at(time - since); }
};

Shape all_cells_at(std::span<const PlacedCluster> clusters, std::int64_t time);

// Works out each distinct cluster once. It must outlive those that it gives.
class ObjectBook {
 public:
  explicit ObjectBook(ShapeRule rule) : rule_(std::move(rule)) {}
  ObjectBook(const ObjectBook&) = delete;
  ObjectBook& operator=(const ObjectBook&) = delete;

  const ShapeRule& rule() const { return rule_; }

  // The shape is at the even time `time`. Null where it is not back within `most_period` generations.
  std::optional<PlacedCluster> identify(Shape shape, std::int64_t time, std::int64_t most_period);

  // While it lives, work in the book's rule throws SearchStopped once the condition is met.
  class Stoppable {
   public:
    Stoppable(ObjectBook& book, const StopCondition& stop) : book_(book) { book_.rule_.stop_at(stop); }
    Stoppable(const Stoppable&) = delete;
    ~Stoppable() { book_.rule_.stop_at({}); }

   private:
    ObjectBook& book_;
  };

 private:
  ShapeRule rule_;
  std::unordered_map<Shape, std::shared_ptr<const Cluster>, ShapeHash> clusters_;
  std::int64_t cells_ = 0;
};

}  // namespace lightcone
