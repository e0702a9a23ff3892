#pragma once

#include "core/analysis/fate.hpp"

namespace lightcone {

// An engine that analysis drives and reads. Its times count from the start of the search, and
// its coordinates from the corner of the starting cells.
class Probe {
 public:
  Probe(const Cells& start, const ShapeRule& rule, const FateSearch& search);

  // A second one at the same time. It is meant for short steps, and reports no progress.
  Probe fork() { return {*this, moment(), "tiles"}; }

  const ShapeRule& rule() const { return *rule_; }
  std::int64_t time() const { return time_; }
  void advance_to(std::int64_t time);  // throws SearchStopped

  // At most 2^62.
  std::int64_t population() { return clamp_to_int64(engine_->population(), 0, INT64_MAX / 2); }
  Shape shape();
  void for_each_block(const BlockVisitor& visit) { engine_->for_each_block(origin_, whole_plane, visit); }

  // Of a fork that is stepped by single generations: leaves out what is as it was two generations ago.
  void for_each_active_block(const BlockVisitor& visit) {
    for (const Rect& area : engine_->active_areas(origin_, whole_plane))
      engine_->for_each_block(origin_, area, visit);
  }

  // A state to come back to, which costs far less to keep than a Probe.
  struct Moment {
    Cells cells;
    std::int64_t time;
  };
  Moment moment() { return {engine_->snapshot(), time_}; }
  Probe at(const Moment& moment) const { return {*this, moment, search_->engine}; }

 private:
  Probe(const Probe& origin, const Moment& moment, std::string_view engine);

  const ShapeRule* rule_;
  const FateSearch* search_;
  BigPoint origin_;
  std::unique_ptr<Engine> engine_;
  std::int64_t time_ = 0;
  bool reports_ = false;
};

}  // namespace lightcone
