#include "core/analysis/census/soup_arena.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "core/analysis/meetings.hpp"
#include "core/kernel/simd/backend.hpp"

namespace lightcone {
namespace {

constexpr int stride = 6;
constexpr int core_side = square_side - 2 * stride;
constexpr Point centre{strip_field_side / 2 - 8, strip_field_side / 2};

// Past these, a soup goes to the general search.
constexpr std::int64_t most_generations = 60'000;
constexpr std::size_t most_windows = 96;

// A patch of changes that is no larger may be a ship, and one that is this far out is about to be lost.
constexpr std::int64_t ship_patch = 14;
constexpr std::int64_t fleet_patch = 40;
constexpr Rect inner_field = Field::usable.grown(-64);

constexpr std::int64_t never = INT64_MAX;

Point window_corner(const Rect& part) { return part.corner() - Point{stride, stride}; }

// Calls visit(part) for equal parts of an area that each fit the core of a square.
template <class Visit>
void for_each_part(const Rect& area, Visit visit) {
  if (area.width <= core_side && area.height <= core_side) return visit(area);
  const std::int64_t columns = ceil_div(area.width, core_side);
  const std::int64_t rows = ceil_div(area.height, core_side);
  for (std::int64_t row = 0; row < rows; ++row) {
    for (std::int64_t column = 0; column < columns; ++column) {
      visit(Rect::between(area.width * column / columns, area.height * row / rows,
                          area.width * (column + 1) / columns, area.height * (row + 1) / rows)
                .moved(area.corner()));
    }
  }
}

}  // namespace

SoupArena::SoupArena(ObjectBook& book) : setup_(book.rule().setup()), index_(book), squares_(most_windows) {}

std::optional<std::int64_t> SoupArena::settle(
    const SoupRows& soup, const std::function<void(const std::shared_ptr<const Cluster>&)>& count) {
  load(soup);
  Status status = Status::active;
  while (status == Status::active) status = run_round();
  if (status == Status::lost || !collect_clusters()) return std::nullopt;
  for (const Ship& ship : ships_) count(ship.placed.cluster);
  for (const std::shared_ptr<const Cluster>& cluster : found_) count(cluster);
  return last_change_;
}

std::pair<Shape, std::int64_t> SoupArena::cells_before(const SoupRows& soup, std::int64_t generation) {
  load(soup);
  while (time_ + stride <= generation && run_round() == Status::active) {
  }
  Shape cells = sides_[side_].shape(extent_);
  for (const Ship& ship : ships_) std::ranges::copy(ship.placed.at(time_), std::back_inserter(cells));
  return {std::move(cells), time_};
}

void SoupArena::load(const SoupRows& soup) {
  for (Field& side : sides_) side.clear(extent_);
  time_ = last_change_ = 0;
  changed_.clear();
  edited_.clear();
  ships_.clear();
  extent_ = active_area_ = earlier_active_area_ = {};
  const Point corner = centre + SoupRows::area.corner();
  for (std::int64_t y = 0; y < SoupRows::area.height; ++y)
    sides_[side_].flip_row({corner.x, corner.y + y}, soup.rows[y]);
  mark_edited(SoupRows::area.moved(centre));
}

void SoupArena::mark_edited(const Rect& area) {
  changed_.push_back(area);
  edited_.push_back(area);
  extent_ = extent_.united(area);
}

SoupArena::Status SoupArena::run_round() {
  if (time_ > most_generations || !land_ships()) return Status::lost;
  // A look costs a good part of a step, and an odd number of rounds shows ships in changing phases.
  if (time_ % (3 * stride) == 0) {
    for (std::size_t i = changed_.size(); i-- > 0;) lift_ships(changed_[i]);
  }
  if (changed_.empty() && std::ranges::all_of(ships_, [&](const Ship& ship) { return is_leaving(ship); }))
    return Status::quiet;
  if (is_stuck() || !plan_windows()) return Status::lost;
  step_windows();
  return Status::active;
}

// An oscillator of a longer period never sleeps, and is active in just the same area, time after time.
bool SoupArena::is_stuck() {
  if (time_ % (5 * stride) != 0) return false;
  for (const Rect& changed : changed_) active_area_ = active_area_.united(changed);
  if (time_ % (60 * stride) != 0) return false;
  const bool same = !active_area_.empty() && active_area_ == earlier_active_area_;
  earlier_active_area_ = std::exchange(active_area_, {});
  return same;
}

bool SoupArena::plan_windows() {
  windows_.clear();
  for (const Rect& changed : changed_) {
    const Rect needed = changed.grown(stride);
    if (!extent_.contains(needed)) {
      if (!Field::usable.contains(needed)) return false;
      extent_ = extent_.united(needed);
    }
    for_each_part(needed, [&](const Rect& part) {
      for (Rect& window : windows_) {
        const Rect both = window.spanning(part);
        if (std::max(both.width, both.height) > core_side) continue;
        window = both;
        return;
      }
      windows_.push_back(part);
    });
  }
  return windows_.size() <= most_windows;
}

void SoupArena::step_windows() {
  const SimdBackend& simd = *setup_.simd;
  const std::size_t count = windows_.size();
  for (std::size_t i = 0; i < count; ++i)
    simd.read_window(sides_[side_].words(), window_corner(windows_[i]), squares_[i]);
  setup_.kernel->starting_at(false).step_squares({squares_.data(), count}, stride, scratch_);
  side_ = 1 - side_;
  time_ += stride;
  changed_.swap(edited_);
  edited_.clear();
  for (std::size_t i = 0; i < count; ++i) {
    const Rect changed =
        simd.write_window(squares_[i], window_corner(windows_[i]), windows_[i], sides_[side_].words());
    if (!changed.empty()) changed_.push_back(changed);
  }
  if (count > 0) last_change_ = time_;
}

void SoupArena::lift_ships(Rect changed) {
  const bool nearly_lost = !inner_field.contains(changed);
  const bool thorough = nearly_lost || time_ % (63 * stride) == 60 * stride;
  if (std::max(changed.width, changed.height) > (thorough ? fleet_patch : ship_patch)) return;
  lifted_.clear();
  const std::size_t first = ships_.size();
  Clump clump;
  const bool all_ships =
      thorough ? lift_fleet(changed, nearly_lost) : clump.take(sides_[side_], changed) && lift(clump, false);
  if (all_ships && can_stay_lifted(first)) {
    for (const Clump& ship : lifted_) mark_edited(ship.bounds);
    return;
  }
  for (const Clump& ship : lifted_) ship.flip_in(sides_[side_]);
  ships_.resize(first);
}

bool SoupArena::lift_fleet(const Rect& patch, bool learn) {
  const Field& field = sides_[side_];
  for (std::int64_t y = patch.y; y < patch.bottom(); ++y) {
    while (const std::uint64_t cells = field.row({patch.x, y}) & low_bits(patch.width)) {
      Clump clump;
      if (!clump.grow_from(field, {patch.x + std::countr_zero(cells), y}) || !lift(clump, learn))
        return false;
    }
  }
  return true;
}

bool SoupArena::lift(const Clump& clump, bool learn) {
  const std::shared_ptr<const Cluster>* cluster = learn ? index_.learn(clump) : index_.find(clump);
  if (cluster == nullptr || !(*cluster)->orbit.moves()) return false;
  clump.flip_in(sides_[side_]);
  lifted_.push_back(clump);
  ships_.push_back({{*cluster, clump.bounds.corner(), time_}, never});
  return true;
}

// Of the ships from `first` on.
bool SoupArena::can_stay_lifted(std::size_t first) {
  const Field& field = sides_[side_];
  for (std::size_t i = first; i < ships_.size(); ++i) {
    const Rect reach = reach_of(ships_[i].placed);
    if (reach.width > 64 || !field.is_empty(reach)) return false;
    for (std::size_t other = 0; other < i; ++other) {
      const std::optional<Encounter> encounter = encounter_of(ships_[i].placed, ships_[other].placed);
      if (!encounter || encounter->last < static_cast<double>(time_)) continue;
      if (encounter->first < static_cast<double>(time_ + 4 * stride)) return false;
      // Once one is back on the field, the other finds it there.
      ships_[i].meets_ship =
          std::min(ships_[i].meets_ship, static_cast<std::int64_t>(std::min(encounter->first, 1e15)));
    }
  }
  return true;
}

// Where a cell of the field could touch the ship during the next round.
Rect SoupArena::reach_of(const PlacedCluster& ship) const {
  const Cluster& cluster = *ship.cluster;
  const auto age = static_cast<double>(time_ - ship.since);
  const auto span = [&](int axis) {
    const double now = cluster.velocity[axis] * age;
    const double next = cluster.velocity[axis] * (age + stride);
    return std::pair(static_cast<std::int64_t>(std::floor(cluster.low[axis] + std::min(now, next))),
                     static_cast<std::int64_t>(std::ceil(cluster.high[axis] + std::max(now, next))) + 1);
  };
  const auto [left, right] = span(0);
  const auto [top, bottom] = span(1);
  return Rect::between(left, top, right, bottom).moved(ship.corner).grown(stride + 1);
}

// Puts back the ships that may be disturbed in the next round. False where one is off the field's edge.
bool SoupArena::land_ships() {
  for (std::size_t i = 0; i < ships_.size();) {
    if (time_ < ships_[i].safe_until) {
      ++i;
      continue;
    }
    const Rect reach = reach_of(ships_[i].placed);
    const Rect near = reach.intersected(extent_);
    if (ships_[i].meets_ship > time_ + stride && (near.empty() || sides_[side_].is_empty(near))) {
      // The field's cells, and the ship, each move at most a cell a generation.
      const std::int64_t gap = std::max({reach.x - extent_.right(), extent_.x - reach.right(),
                                         reach.y - extent_.bottom(), extent_.y - reach.bottom()});
      ships_[i].safe_until = std::min(time_ + gap / 2, ships_[i].meets_ship - stride);
      ++i;
      continue;
    }
    if (!Field::usable.contains(reach)) return false;
    const Shape cells = ships_[i].placed.at(time_);
    for (const Cell& cell : cells) sides_[side_].flip_row(cell.at, 1);
    mark_edited(bounds_of(cells));
    for (Ship& ship : ships_) ship.safe_until = 0;
    ships_.erase(ships_.begin() + static_cast<std::ptrdiff_t>(i));
    i = 0;  // it may now disturb one that has been passed
  }
  return true;
}

bool SoupArena::is_leaving(const Ship& ship) const {
  const Rect reach = reach_of(ship.placed);
  const Point shift = ship.placed.orbit().shift();
  return ship.meets_ship == never &&
         ((shift.x >= 0 && reach.x >= extent_.right()) || (shift.x <= 0 && reach.right() <= extent_.x) ||
          (shift.y >= 0 && reach.y >= extent_.bottom()) || (shift.y <= 0 && reach.bottom() <= extent_.y));
}

// Adds the next generations after `start` to the envelope, and says whether the last is `start` again.
bool SoupArena::trace(const Field& start, int generations) {
  const SimdBackend& simd = *setup_.simd;
  bool back = true;
  for_each_part(extent_, [&](const Rect& part) {
    Square first;
    simd.read_window(start.words(), window_corner(part), first);
    Square square = first;
    Square all;
    simd.read_window(envelope_.words(), window_corner(part), all);
    for (int generation = 0; generation < generations; ++generation) {
      setup_.kernel->starting_at(generation % 2 != 0).step_squares({&square, 1}, 1, scratch_);
      std::ranges::transform(all.rows, square.rows, all.rows.begin(), std::bit_or());
    }
    simd.write_window(all, window_corner(part), part, envelope_.words());
    std::uint64_t differences = 0;
    for (int y = stride; y < stride + core_side; ++y) differences |= first.rows[y] ^ square.rows[y];
    back = back && (differences & (low_bits(core_side) << stride)) == 0;
  });
  return back;
}

// Parts of the envelope of all phases that share no neighbour evolve apart.
bool SoupArena::collect_clusters() {
  const Field& field = sides_[side_];
  const Rect area = extent_;
  if (!trace(field, 2)) {
    for (const Field& side : sides_) trace(side, stride);
  }
  found_.clear();
  for (std::int64_t x = area.x & ~63; x < area.right(); x += 64) {
    for (std::int64_t y = area.y; y < area.bottom(); ++y) {
      while (const std::uint64_t cells = envelope_.words()[strip_word(x, y)]) {
        Clump clump;
        const bool whole = clump.grow_from(envelope_, {x + std::countr_zero(cells), y});
        if (whole) clump.flip_in(envelope_);
        const auto* cluster = whole && clump.intersect(field) ? index_.learn(clump) : nullptr;
        if (cluster == nullptr) {
          envelope_.clear(area);
          return false;
        }
        found_.push_back(*cluster);
      }
    }
  }
  return true;
}

}  // namespace lightcone
