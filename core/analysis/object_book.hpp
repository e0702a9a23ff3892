#pragma once

#include <memory>
#include <span>
#include <string>
#include <unordered_map>

#include "core/analysis/orbit.hpp"

namespace lightcone {

// The canonical apgcode. Empty in rules with more than two states, which have none.
std::string apgcode_of(const ShapeRule& rule, const Orbit& orbit);

struct Object {
  std::string apgcode;
  std::int64_t period = 1;
};

// One or more objects that lie close together and repeat as a whole. The orbit's first phase has
// the corner of its box at (0, 0).
struct Cluster {
  Orbit orbit;

  // At time t its cells lie from `low` + t * `velocity` to `high` + t * `velocity`: x, then y.
  std::array<double, 2> velocity{};
  std::array<double, 2> low{};
  std::array<double, 2> high{};

  mutable std::vector<Object> objects;  // see ObjectBook::objects_in
};

// A cluster in a universe: its first phase is at `corner` at the even time `since`.
struct PlacedCluster {
  std::shared_ptr<const Cluster> cluster;
  Point corner;
  std::int64_t since = 0;

  Shape at(std::int64_t time) const { return moved(cluster->orbit.at(time - since), corner); }
};

Shape all_cells_at(std::span<const PlacedCluster> clusters, std::int64_t time);

// Works out each distinct cluster once.
class ObjectBook {
 public:
  explicit ObjectBook(ShapeRule rule) : rule_(std::move(rule)) {}

  const ShapeRule& rule() const { return rule_; }

  // The shape is at the even time `time`. Null where it is not back within `most_period` generations.
  std::optional<PlacedCluster> identify(const Shape& shape, std::int64_t time, std::int64_t most_period);

  // Splitting and naming cost more than finding the orbit, so they wait until they are wanted.
  const std::vector<Object>& objects_in(const Cluster& cluster) const;

  // While it lives, the book's work throws SearchStopped once the condition is met.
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
  std::size_t cells_ = 0;
};

}  // namespace lightcone
