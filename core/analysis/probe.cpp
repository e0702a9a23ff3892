#include "core/analysis/probe.hpp"

#include <tsl/robin_map.h>

#include <cassert>
#include <deque>

namespace lightcone {
namespace {

// Lays the blocks of a tiles engine over those that it had in the same places before.
class Exposure {
 public:
  void add(ConstBitmap bitmap, const Rect& area, Point at) {
    Tile* const tile = find(area, at);
    assert(area == tile->area && leaf_area.contains(area) && bitmap.row_stride == 1);
    for (int plane = 0; plane < bitmap.planes; ++plane) {
      const std::uint64_t* rows = bitmap.row(plane, 0);
      std::transform(rows, rows + area.bottom(), tile->rows.begin(), tile->rows.begin(), std::bit_or());
    }
  }

  Shape cells() const {
    Shape cells;
    for (const Tile& tile : tiles_) append_block(cells, {tile.rows.data()}, tile.area, tile.at);
    sort_cells(cells);
    return cells;
  }

 private:
  struct Tile {
    std::array<std::uint64_t, leaf_side> rows;
    Rect area;
    Point at;
    Tile* follower = nullptr;  // the one that came next last time
  };

  // Tiles come in much the same order each time, which saves most look-ups.
  Tile* find(const Rect& area, Point at) {
    Tile* tile = last_ != nullptr ? last_->follower : nullptr;
    if (tile == nullptr || tile->at != at) {
      Tile*& entry = tile_at_[at];
      if (entry == nullptr) entry = &tiles_.emplace_back(Tile{{}, area, at});
      tile = entry;
      if (last_ != nullptr) last_->follower = tile;
    }
    return last_ = tile;
  }

  std::deque<Tile> tiles_;
  tsl::robin_map<Point, Tile*, PointHash> tile_at_;
  Tile* last_ = nullptr;
};

}  // namespace

Probe::Probe(const ShapeRule& rule, const Moment& moment, std::string_view engine)
    : rule_(&rule),
      origin_(moment.origin),
      engine_(make_engine(engine, rule.setup(), moment.cells)),
      time_(moment.time) {}

Probe::Probe(const ShapeRule& rule, const Shape& shape)
    : Probe(rule, {cells_of(shape, rule.setup().kernel->planes())}, "tiles") {}

void Probe::advance_to(std::int64_t time, const std::function<void(std::int64_t)>& on_progress) {
  Progress progress(time - time_, rule_->is_odd_generation(time_), rule_->stop(),
                    [this, &on_progress](const BigInt& generations) {
                      time_ += generations.get_si();
                      if (on_progress) on_progress(time_);
                    });
  engine_->advance(progress);
  if (time_ != time) throw SearchStopped();
}

std::int64_t Probe::population() { return clamp_to_int64(engine_->population(), 0, INT64_MAX / 2); }

Shape Probe::shape() {
  Shape cells;
  engine_->for_each_block(origin_, whole_plane, [&](ConstBitmap bitmap, const Rect& area, Point at) {
    append_block(cells, bitmap, area, at);
  });
  return rule_->essence(std::move(cells));
}

Shape envelope_of(const ShapeRule& rule, const Shape& shape, std::int64_t generations) {
  // Asking the engine for one area costs as much as this many tiles of a pass over all.
  constexpr std::size_t cost_of_asking = 12;
  Probe probe(rule, shape);
  Exposure exposure;
  std::size_t tiles = 0;  // in the last pass over all
  const auto expose = [&](const Rect& area) {
    probe.engine_->for_each_block({}, area, [&](ConstBitmap bitmap, const Rect& block, Point at) {
      exposure.add(bitmap, block, at);
      ++tiles;
    });
  };
  for (std::size_t all_tiles = 0;; probe.advance_to(probe.time() + 1)) {
    // What is not active is as it was two generations ago.
    const std::vector<Rect> active = probe.engine_->active_areas({}, whole_plane);
    if (probe.time() > 2 && active.size() * cost_of_asking < all_tiles) {
      std::ranges::for_each(active, expose);
    } else {
      tiles = 0;
      expose(whole_plane);
      all_tiles = tiles;
    }
    if (probe.time() == generations || (probe.time() > 2 && active.empty())) return exposure.cells();
  }
}

}  // namespace lightcone
