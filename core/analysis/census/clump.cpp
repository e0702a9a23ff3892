#include "core/analysis/census/clump.hpp"

#include <bit>
#include <span>

#include "core/base/hash.hpp"

namespace lightcone {
namespace {

constexpr std::int64_t most_period = 64;
constexpr std::size_t most_entries = 10'000;

std::span<const std::uint64_t> rows_of(const Clump& clump) {
  return std::span(clump.rows).first(clump.bounds.height);
}

std::uint64_t hash_of(const Clump& clump) {
  std::uint64_t hash = 1;
  for (const std::uint64_t row : rows_of(clump)) hash = folded_product(hash + row, 0x9E3779B97F4A7C15U);
  return hash;
}

std::uint64_t widened(std::uint64_t cells) {
  cells |= (cells << 1) | (cells >> 1);
  return cells | (cells << 1) | (cells >> 1);
}

// Takes rows `top` to `bottom` of some cells from `corner` on, which are not empty. They may be the clump's
// own.
void crop_into(Clump& clump, const std::uint64_t* rows, int top, int bottom, Point corner) {
  std::uint64_t columns = 0;
  for (int y = top; y <= bottom; ++y) columns |= rows[y];
  const int left = std::countr_zero(columns);
  for (int y = top; y <= bottom; ++y) clump.rows[y - top] = rows[y] >> left;
  clump.bounds = {corner.x + left, corner.y + top, 64 - std::countl_zero(columns) - left, bottom - top + 1};
}

}  // namespace

bool Clump::grow_from(const Field& field, Point seed) {
  constexpr int middle = 32;
  constexpr std::uint64_t rim = 0xC000'0000'0000'0003U;
  const Point corner = seed - Point{middle, middle};
  // Two rows of padding each side, and only those near the clump are ever set.
  std::array<std::uint64_t, 64 + 8> padded;
  std::uint64_t* const taken = padded.data() + 4;
  std::fill_n(taken + middle - 4, 9, 0);
  taken[middle] = std::uint64_t{1} << middle;
  int top = middle;
  int bottom = middle;
  // A sweep that took nothing new is the proof that all is taken.
  for (std::uint64_t gained = 1; gained != 0;) {
    gained = 0;
    for (int y = top - 2; y <= bottom + 2; ++y) {
      const std::uint64_t near = taken[y - 2] | taken[y - 1] | taken[y] | taken[y + 1] | taken[y + 2];
      const std::uint64_t row = field.row({corner.x, corner.y + y});
      const std::uint64_t cells = row & widened(row & widened(near));
      gained |= cells ^ taken[y];
      taken[y] = cells;
      if (cells == 0 || (y >= top && y <= bottom)) continue;
      if (y < 2 || y >= 62) return false;
      if (y < top) {
        taken[y - 4] = taken[y - 3] = 0;
        top = y;
      } else {
        taken[y + 4] = taken[y + 3] = 0;
        bottom = y;
      }
    }
    if ((gained & rim) != 0) return false;
  }
  crop_into(*this, taken, top, bottom, corner);
  return true;
}

bool Clump::take(const Field& field, const Rect& area) {
  bounds = area;
  std::fill_n(rows.begin(), area.height, low_bits(area.width));
  return intersect(field);
}

bool Clump::intersect(const Field& field) {
  int top = 0;
  int bottom = static_cast<int>(bounds.height) - 1;
  for (int y = 0; y <= bottom; ++y) rows[y] &= field.row({bounds.x, bounds.y + y});
  while (top <= bottom && rows[top] == 0) ++top;
  if (top > bottom) return false;
  while (rows[bottom] == 0) --bottom;
  crop_into(*this, rows.data(), top, bottom, bounds.corner());
  return true;
}

void Clump::flip_in(Field& field) const {
  for (std::int64_t y = 0; y < bounds.height; ++y) field.flip_row({bounds.x, bounds.y + y}, rows[y]);
}

const std::shared_ptr<const Cluster>* ClumpIndex::find(const Clump& clump) const {
  const auto found = by_hash_.find(hash_of(clump));
  if (found == by_hash_.end() || !std::ranges::equal(found->second.rows, rows_of(clump))) return nullptr;
  return &found->second.cluster;
}

const std::shared_ptr<const Cluster>* ClumpIndex::learn(const Clump& clump) {
  if (const auto* known = find(clump)) return known;
  Shape shape;
  append_block(shape, {clump.rows.data()}, clump.bounds.moved(-clump.bounds.corner()), {});
  std::optional<PlacedCluster> placed = book_.identify(std::move(shape), 0, most_period);
  if (!placed) return nullptr;
  if (by_hash_.size() >= most_entries) by_hash_.clear();
  Entry& entry = by_hash_[hash_of(clump)];
  entry = {{rows_of(clump).begin(), rows_of(clump).end()}, std::move(placed->cluster)};
  return &entry.cluster;
}

}  // namespace lightcone
