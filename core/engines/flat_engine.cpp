#include "core/engines/flat_engine.hpp"

#include "core/pattern/cells_builder.hpp"

namespace lightcone {

FlatEngine::FlatEngine(EngineSetup setup, BigPoint origin)
    : setup_(std::move(setup)), origin_(std::move(origin)), scratch_(setup_.workers->count()) {}

Cells FlatEngine::snapshot() {
  CellsBuilder builder(kernel().planes());
  for_each_own_block(
      whole_plane, [&](ConstBitmap bitmap, const Rect& area, Point at) { builder.write(bitmap, area, at); });
  return builder.build(origin_);
}

void FlatEngine::for_each_block(const BigPoint& from, const Rect& area, const BlockVisitor& visit) {
  const auto [own_area, offset] = to_own(from, area);
  for_each_own_block(own_area, [&, offset = offset](ConstBitmap bitmap, const Rect& part, Point at) {
    visit(bitmap, part, at + offset);
  });
}

std::vector<Rect> FlatEngine::active_areas(const BigPoint& from, const Rect& area) {
  const auto [own_area, offset] = to_own(from, area);
  std::vector<Rect> areas;
  for (const Rect& active : own_active_areas()) {
    if (!active.intersected(own_area).empty()) areas.push_back(active.moved(offset));
  }
  return areas;
}

std::pair<Rect, Point> FlatEngine::to_own(const BigPoint& from, const Rect& area) const {
  const Rect own_area = Box::of(area, from).seen_from(origin_);
  if (own_area.empty()) return {};
  const BigPoint offset = origin_ - from;
  return {own_area, {offset.x.get_si(), offset.y.get_si()}};
}

}  // namespace lightcone
