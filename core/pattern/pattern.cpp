#include "core/pattern/pattern.hpp"

#include <fmt/core.h>

#include "lightcone/error.hpp"

namespace lightcone {

Point default_position(const Topology& topology, std::int64_t width, std::int64_t height) {
  return topology.unbounded() ? Point{} : Point{-(width / 2), -(height / 2)};
}

void require_within_grid(const Pattern& pattern) {
  const Topology& topology = pattern.rule.topology;
  if (topology.unbounded() || pattern.cells.empty()) return;
  const Box box = *pattern.cells.bounding_box();
  const Rect grid = topology.bounds();
  const auto check = [&](char axis, const BigInt& first, const BigInt& size, std::int64_t low,
                         std::int64_t end) {
    if (first >= low && first + size <= end) return;
    throw InputError(fmt::format("cells lie outside the grid {}: they span {} = {} to {}, the grid {} to {}",
                                 topology.suffix(), axis, first.get_str(), BigInt(first + size - 1).get_str(),
                                 low, end - 1));
  };
  if (topology.width != 0) check('x', box.x, box.width, grid.x, grid.right());
  if (topology.height != 0) check('y', box.y, box.height, grid.y, grid.bottom());
}

}  // namespace lightcone
