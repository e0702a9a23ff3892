#include "core/pattern/cells_builder.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace lightcone {
namespace {

// Calls visit(index, part, to) for each leaf that `area` touches when its corner is put at `at`.
template <class Visit>
void for_each_part(const Rect& area, Point at, Visit visit) {
  const Rect placed{at.x, at.y, area.width, area.height};
  const Rect indexes = placed.in_units_of(leaf_side);
  for (std::int64_t y = indexes.y; y < indexes.bottom(); ++y) {
    for (std::int64_t x = indexes.x; x < indexes.right(); ++x) {
      const Point corner{x * leaf_side, y * leaf_side};
      const Rect part = placed.intersected(leaf_area.moved(corner));
      visit(Point{x, y}, part.moved(area.corner() - at), part.corner() - corner);
    }
  }
}

}  // namespace

void CellsBuilder::write(ConstBitmap source, const Rect& area, Point at) {
  for_each_part(area, at, [&](Point index, const Rect& part, Point to) {
    if (occupied_bounds(source, part).empty() && !rows_at_.contains(index)) return;
    copy_cells(source, part, leaf(index), to);
  });
}

void CellsBuilder::overlay(ConstBitmap source, const Rect& area, Point at) {
  for_each_part(area, at, [&](Point index, const Rect& part, Point to) {
    std::uint64_t* rows = leaf(index).row(0, to.y);
    for (int plane = 0; plane < source.planes; ++plane) {
      for (std::int64_t y = 0; y < part.height; ++y)
        rows[y] |= read_bits(source.row(plane, part.y + y), part.x, part.width) << to.x;
    }
  });
}

Bitmap CellsBuilder::leaf(Point index) {
  std::uint64_t*& rows = rows_at_[index];
  if (rows == nullptr) rows = leaves_.emplace_back(index, planes_ * leaf_side).second.data();
  return {rows, 1, leaf_side, planes_};
}

std::uint64_t CellsBuilder::bytes() const {
  constexpr std::uint64_t bookkeeping = 160;
  const std::uint64_t words = leaves_.size() * planes_ * leaf_side + packed_words_;
  return words * sizeof(std::uint64_t) + (leaves_.size() + packed_.size()) * bookkeeping;
}

void CellsBuilder::pack() {
  constexpr std::size_t most_kept_buckets = 4096;
  if (rows_at_.bucket_count() > most_kept_buckets) rows_at_ = decltype(rows_at_)();
  rows_at_.clear();
  for (auto& [index, rows] : leaves_) {
    NodePtr node = Node::leaf(std::exchange(rows, {}));
    if (!node) continue;
    packed_words_ += planes_ * std::popcount(node->packed_rows().kept);
    packed_.push_back({index, std::move(node)});
  }
  leaves_.clear();
}

Cells CellsBuilder::build(const BigPoint& origin) {
  pack();
  std::vector<PlacedLeaf> placed = std::move(packed_);
  *this = CellsBuilder(planes_);
  if (placed.empty()) return {};
  Rect indexes;
  for (const PlacedLeaf& leaf : placed) indexes = indexes.united({leaf.index.x, leaf.index.y, 1, 1});
  for (PlacedLeaf& leaf : placed) leaf.index = leaf.index - indexes.corner();
  const auto depth = std::bit_width(static_cast<std::uint64_t>(std::max(indexes.width, indexes.height) - 1));
  return {assemble(placed, static_cast<int>(depth)),
          origin + Point{indexes.x * leaf_side, indexes.y * leaf_side}};
}

// The node of 2^depth leaves a side that holds `leaves`, whose indexes are not negative.
NodePtr CellsBuilder::assemble(std::span<PlacedLeaf> leaves, int depth) const {
  if (leaves.empty()) return nullptr;
  if (depth == 0) return leaves.size() == 1 ? std::move(leaves.front().node) : merged(leaves);
  if (depth == 2) {
    for (const PlacedLeaf& leaf : leaves) __builtin_prefetch(leaf.node.get());  // for their populations
  }
  const auto halves = [depth](std::span<PlacedLeaf> all, std::int64_t Point::*axis) {
    // Unlike std::partition, this has no branch to mispredict.
    std::size_t count = 0;
    for (PlacedLeaf& leaf : all) {
      const std::size_t in_first_half = ~(leaf.index.*axis) >> (depth - 1) & 1;
      std::swap(leaf.index, all[count].index);
      leaf.node.swap(all[count].node);
      count += in_first_half;
    }
    return std::pair(all.first(count), all.subspan(count));
  };
  const auto [north, south] = halves(leaves, &Point::y);
  const auto [north_west, north_east] = halves(north, &Point::x);
  const auto [south_west, south_east] = halves(south, &Point::x);
  return Node::branch({assemble(north_west, depth - 1), assemble(north_east, depth - 1),
                       assemble(south_west, depth - 1), assemble(south_east, depth - 1)});
}

NodePtr CellsBuilder::merged(std::span<const PlacedLeaf> leaves) const {
  std::vector<std::uint64_t> rows(planes_ * leaf_side);
  for (const PlacedLeaf& leaf : leaves) {
    const LeafBitmap bitmap = leaf.node->bitmap();
    std::transform(rows.begin(), rows.end(), ConstBitmap(bitmap).words, rows.begin(), std::bit_or());
  }
  return Node::leaf(rows);
}

}  // namespace lightcone
