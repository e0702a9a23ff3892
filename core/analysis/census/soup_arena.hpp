#pragma once

// The census's fast path, for the soups that end as most do: in short periods and known spaceships.
// What it cannot prove it hands back, so it changes the speed of a census and never the result.
//
// A soup's activity is a few patches of 20 or 30 cells across, which fixed tiles would cut into
// many. Here the kernel's squares float: each round puts one over each patch, wherever it lies, and
// advances it by 6 generations. As in the tiles engine, two sides take turns, and only the
// surroundings of cells that differ from two rounds ago are stepped, so periods 1, 2, 3, 4, 6 and 12
// sleep. A spaceship with empty space round it is taken off the field and moved by arithmetic, until
// something comes near.

#include <vector>

#include "core/analysis/census/clump.hpp"
#include "core/analysis/census/soups.hpp"
#include "core/engines/engine.hpp"

namespace lightcone {

class SoupArena {
 public:
  explicit SoupArena(ObjectBook& book);

  // Runs a soup until all is asleep or leaving, and calls `count` for each cluster. Gives a
  // generation by which it had settled, or null, with nothing counted, where it cannot tell.
  std::optional<std::int64_t> settle(const SoupRows& soup,
                                     const std::function<void(const std::shared_ptr<const Cluster>&)>& count);

  // The cells of a soup that `settle` can follow, at the last round before `generation`, and when that is.
  std::pair<Shape, std::int64_t> cells_before(const SoupRows& soup, std::int64_t generation);

 private:
  // A spaceship that is off the field.
  struct Ship {
    PlacedCluster placed;
    std::int64_t meets_ship;  // when it may first be near another
    std::int64_t safe_until = 0;
  };

  enum class Status { active, quiet, lost };

  void load(const SoupRows& soup);
  Status run_round();
  bool is_stuck();
  bool plan_windows();
  void step_windows();
  void mark_edited(const Rect& area);

  void lift_ships(Rect changed);
  bool lift_fleet(const Rect& patch, bool learn);
  bool lift(const Clump& clump, bool learn);
  bool can_stay_lifted(std::size_t first);
  bool land_ships();
  Rect reach_of(const PlacedCluster& ship) const;
  bool is_leaving(const Ship& ship) const;

  bool trace(const Field& start, int generations);
  bool collect_clusters();

  const EngineSetup& setup_;
  ClumpIndex index_;
  Pages scratch_;
  std::array<Field, 2> sides_;
  Field envelope_;
  int side_ = 0;
  std::int64_t time_ = 0;
  std::int64_t last_change_ = 0;
  Rect extent_;                // holds all that has been on the field
  std::vector<Rect> changed_;  // round the cells that differ from two rounds ago
  std::vector<Rect> edited_;   // what was changed from outside, and so counts for a second round
  Rect active_area_;
  Rect earlier_active_area_;
  std::vector<Rect> windows_;
  std::vector<Square> squares_;
  std::vector<Ship> ships_;
  std::vector<Clump> lifted_;
  std::vector<std::shared_ptr<const Cluster>> found_;
};

}  // namespace lightcone
