#pragma once

#include "core/analysis/shape_rule.hpp"

namespace lightcone {

// An engine that analysis drives and reads. Its times are the rule's, and its coordinates count from an
// origin.
class Probe {
 public:
  // A state to come back to, which costs far less to keep than a Probe.
  struct Moment {
    Cells cells;
    std::int64_t time = 0;
    BigPoint origin;
  };

  Probe(const ShapeRule& rule, const Moment& moment, std::string_view engine);

  // For short steps from a shape at an even time.
  Probe(const ShapeRule& rule, const Shape& shape);

  std::int64_t time() const { return time_; }

  // `on_progress` hears the time. Throws SearchStopped.
  void advance_to(std::int64_t time, const std::function<void(std::int64_t)>& on_progress = {});

  std::int64_t population();  // at most 2^62
  Shape shape();
  Moment moment() { return {engine_->snapshot(), time_, origin_}; }

 private:
  friend Shape envelope_of(const ShapeRule& rule, const Shape& shape, std::int64_t generations);

  const ShapeRule* rule_;
  BigPoint origin_;
  std::unique_ptr<Engine> engine_;
  std::int64_t time_;
};

// Every place where a shape at an even time has a cell, then or in the next `generations`.
Shape envelope_of(const ShapeRule& rule, const Shape& shape, std::int64_t generations);

}  // namespace lightcone
