#include "core/engines/tiles/tile_store.hpp"

#include <algorithm>
#include <numeric>

namespace lightcone {
namespace {

constexpr int opposite(int direction) { return (direction + direction_count / 2) % direction_count; }

}  // namespace

TileStore::TileStore(int planes, std::uint64_t memory)
    : planes_(planes), words_(static_cast<std::size_t>(planes) * tile_side), memory_(memory) {
  allocate();
}

// Both sides, the tables, and room for a snapshot, so that a run at the limit can still be saved.
std::uint64_t TileStore::bytes_per_tile(int planes) {
  constexpr std::uint64_t tables = 256;
  return std::uint64_t{3} * planes * tile_side * sizeof(std::uint64_t) + tables;
}

TileIndex TileStore::find(Point position) const {
  const auto found = index_.find(position);
  return found == index_.end() ? 0 : found->second;
}

TileIndex TileStore::find_or_create(Point position) {
  if (const TileIndex existing = find(position)) return existing;
  const TileIndex tile = allocate();
  index_.emplace(position, tile);
  positions_[tile] = position;
  for (int direction = 0; direction < direction_count; ++direction) {
    const TileIndex neighbour = find(position + direction_steps[direction]);
    links_[tile].to[direction] = neighbour;
    links_[neighbour].to[opposite(direction)] = tile;  // tile 0's links are never read
  }
  return tile;
}

void TileStore::remove(TileIndex tile) {
  for (int direction = 0; direction < direction_count; ++direction) {
    links_[links_[tile].to[direction]].to[opposite(direction)] = 0;
  }
  index_.erase(positions_[tile]);
  positions_[tile] = vacant;
  vacancies_.push_back(tile);
}

void TileStore::write(int side, ConstBitmap source, const Rect& block, Point at) {
  const Point offset = at - block.corner();
  const Rect placed = occupied_bounds(source, block).moved(offset);
  for_each_position(placed, [&](Point position) {
    const Rect part = placed.intersected(area_of(position));
    if (occupied_bounds(source, part.moved(-offset)).empty()) return;
    copy_cells(source, part.moved(-offset), bitmap(find_or_create(position), side),
               within_tile(position, part).corner());
  });
}

bool TileStore::is_empty(TileIndex tile, int side) const {
  const std::uint64_t* words = bitmap(tile, side).words;
  return std::accumulate(words, words + words_, std::uint64_t{0}, std::bit_or()) == 0;
}

void TileStore::clear(TileIndex tile, int side) const { std::fill_n(bitmap(tile, side).words, words_, 0); }

TileIndex TileStore::allocate() {
  if (!vacancies_.empty()) {
    const TileIndex tile = vacancies_.back();
    vacancies_.pop_back();
    return tile;
  }
  const std::size_t count = positions_.size() + 1;
  const std::size_t most = std::min<std::uint64_t>(memory_ / bytes_per_tile(planes_), UINT32_MAX);
  if (count > most) throw_out_of_memory(memory_);
  const std::size_t tile_bytes = words_ * sizeof(std::uint64_t);
  for (Pages& side : sides_) {
    if (side.size() < count * tile_bytes) side.grow(std::min(2 * count + 256, most) * tile_bytes);
  }
  links_.resize(count);
  positions_.push_back(vacant);
  return static_cast<TileIndex>(count - 1);
}

}  // namespace lightcone
