#include "core/engines/hashlife/tally.hpp"

#include <algorithm>

namespace lightcone::hashlife {
namespace {

// While a half-full table of 40-byte buckets doubles.
constexpr std::uint64_t peak_bytes_per_node = 240;

// Where memory is short, the many nodes below this are counted again.
constexpr int least_costly_level = square_level + 3;

}  // namespace

Tally::Tally(const Forest& forest, int planes)
    : forest_(forest), planes_(planes), room_(forest.budget() / 16 / peak_bytes_per_node) {}

Tally::Figures Tally::of_root(Id root, int level) {
  const bool afresh = known_.size() >= most_known_ || collections_ != forest_.collections();
  if (afresh) known_ = {};
  collections_ = forest_.collections();
  const Figures figures = of_node(root, level);
  if (afresh)
    most_known_ =
        std::min(known_.size(), room_ / 4) + known_.size() + std::min<std::size_t>(room_ / 4, 1 << 15);
  return figures;
}

Tally::Figures Tally::of_node(Id id, int level) {
  if (id == 0) return {};
  if (const auto found = known_.find(id); found != known_.end()) return found->second;
  const Quad quad = forest_.node(id).quad;
  Figures sum = level == square_level ? of_square(id) : Figures{};
  for (int index = 0; level > square_level && index < 4; ++index) {
    const Figures part = of_node(quad[index], level - 1);
    if (part.population == 0) continue;
    const std::int32_t x = (index & 1) << (level - 1);
    const std::int32_t y = (index >> 1) << (level - 1);
    sum = {sum.population + part.population, std::min(sum.left, x + part.left),
           std::min(sum.top, y + part.top), std::max(sum.right, x + part.right),
           std::max(sum.bottom, y + part.bottom)};
  }
  if (known_.size() < room_ || level >= least_costly_level) known_.emplace(id, sum);
  return sum;
}

Tally::Figures Tally::of_square(Id id) const {
  Square squares[max_planes];
  forest_.read_square(id, squares);
  const ConstBitmap cells = bitmap_of(squares, planes_);
  const Rect area = occupied_bounds(cells, {0, 0, square_side, square_side});
  return {count_cells(cells, area), static_cast<std::int32_t>(area.x), static_cast<std::int32_t>(area.y),
          static_cast<std::int32_t>(area.right()), static_cast<std::int32_t>(area.bottom())};
}

}  // namespace lightcone::hashlife
