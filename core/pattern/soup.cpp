#include "core/pattern/soup.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/pattern/soup_bits.hpp"
#include "lightcone/error.hpp"

namespace lightcone {
namespace {

NodePtr soup_node(const SoupBits& bits, const Rect& area, Point corner, int level, int planes) {
  const std::int64_t side = std::int64_t{1} << level;
  const Rect part = area.intersected({corner.x, corner.y, side, side});
  if (part.empty()) return nullptr;
  if (level > leaf_level) {
    Quadrants quadrants;
    for (int index = 0; index < 4; ++index) {
      const Point offset{(index & 1) * (side / 2), (index >> 1) * (side / 2)};
      quadrants[index] = soup_node(bits, area, corner + offset, level - 1, planes);
    }
    return Node::branch(std::move(quadrants));
  }
  std::vector<std::uint64_t> rows(planes * leaf_side);
  for (std::int64_t y = 0; y < part.height; ++y) {
    rows[y] = bits.word(corner.x / leaf_side, corner.y + y) & low_bits(part.width);
  }
  return Node::leaf(rows);
}

std::string name_of(const Soup& soup) { return fmt::format("a {}x{} soup", soup.width, soup.height); }

}  // namespace

void require_valid(const Soup& soup, const Topology& topology) {
  if (soup.width < 1 || soup.height < 1) throw UsageError("a soup's width and height must be at least 1");
  if (std::isnan(soup.density) || soup.density < 0 || soup.density > 1) {
    throw UsageError("a soup's density must be from 0 to 1");
  }
  const Rect grid = topology.bounds();
  if (soup.width > grid.width || soup.height > grid.height) {
    throw InputError(fmt::format("{} has cells outside the grid {}", name_of(soup), topology.suffix()));
  }
}

Rect soup_area(const Topology& topology, std::int64_t width, std::int64_t height) {
  return Rect{0, 0, width, height}.moved(default_position(topology, width, height) -
                                         topology.bounds().corner());
}

Pattern soup_header(const Soup& soup, const Rule& rule) {
  require_valid(soup, rule.topology);
  return {.rule = rule,
          .comments = {fmt::format("#C From --soup {}x{} --density {} --seed {}", soup.width, soup.height,
                                   soup.density, soup.seed)}};
}

Pattern make_soup(const Soup& soup, const Rule& rule, std::uint64_t memory) {
  Pattern pattern = soup_header(soup, rule);
  const Rect area{0, 0, soup.width, soup.height};
  const Rect leaves = area.in_units_of(leaf_side);
  const double leaf_bytes = 512.0 * rule.planes() + 120;
  require_memory(name_of(soup),
                 leaf_bytes * static_cast<double>(leaves.width) * static_cast<double>(leaves.height), memory);

  int level = leaf_level;
  while ((std::int64_t{1} << level) < std::max(soup.width, soup.height)) ++level;
  NodePtr root = soup_node(SoupBits(soup.seed, soup.density), area, {}, level, rule.planes());
  pattern.cells = Cells(std::move(root), default_position(rule.topology, soup.width, soup.height));
  return pattern;
}

}  // namespace lightcone
