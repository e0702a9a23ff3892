#include "core/pattern/region.hpp"

#include <cmath>
#include <cstring>
#include <limits>
#include <unordered_map>

#include "core/engines/engine.hpp"
#include "core/pattern/density.hpp"

namespace lightcone {
namespace {

// Byte n is bit n of the index.
constexpr std::array<std::uint64_t, 256> spread_bits = [] {
  std::array<std::uint64_t, 256> table{};
  for (std::uint64_t bits = 0; bits < table.size(); ++bits) {
    for (int n = 0; n < 8; ++n) table[bits] |= (bits >> n & 1) << (8 * n);
  }
  return table;
}();

void write_states(ConstBitmap bitmap, const Rect& area, Point at, CellImage& image) {
  for (std::int64_t y = 0; y < area.height; ++y) {
    for (std::int64_t x = 0; x < area.width; x += 64) {
      const std::int64_t count = std::min<std::int64_t>(64, area.width - x);
      std::array<std::uint64_t, 8> states{};
      std::uint64_t any = 0;
      for (int plane = 0; plane < bitmap.planes; ++plane) {
        const std::uint64_t bits = read_bits(bitmap.row(plane, area.y + y), area.x + x, count);
        if (bits == 0) continue;
        for (int byte = 0; byte < 8; ++byte) states[byte] |= spread_bits[bits >> (8 * byte) & 255] << plane;
        any |= bits;
      }
      if (any != 0) std::memcpy(image.row(at.y + y) + at.x + x, states.data(), count);
    }
  }
}

Rect pixels_of(const PixelRegion& region) { return {0, 0, region.width, region.height}; }

CellImage blank_image(const PixelRegion& region) {
  return {region, std::vector<std::uint8_t>(static_cast<std::size_t>(region.width) * region.height)};
}

template <class Source>
CellImage read_states(Source& source, const PixelRegion& region) {
  CellImage image = blank_image(region);
  source.for_each_block(
      region.corner, pixels_of(region),
      [&](ConstBitmap bitmap, const Rect& area, Point at) { write_states(bitmap, area, at, image); });
  return image;
}

// Descends no further than a pixel, and copies the picture of a node that it has drawn before.
class TreeReader {
 public:
  TreeReader(CellImage& image, float* spare) : image_(image), scale_(image.region.scale), spare_(spare) {}

  // `corner` is in pixels.
  void read_far(const NodePtr& node, const BigPoint& corner) {
    if (!node) return;
    const int depth = std::max(node->level - scale_, 0);
    const BigInt side = power_of_two(depth);
    if (Box{corner.x, corner.y, side, side}.seen_from({}).intersected(pixels_of(image_.region)).empty())
      return;
    if (depth < 60) return read_near(node, {corner.x.get_si(), corner.y.get_si()});
    const BigInt half = side / 2;
    for (int index = 0; index < 4; ++index) {
      read_far(node->quadrants()[index], corner + BigPoint{half * (index & 1), half * (index >> 1)});
    }
  }

 private:
  void read_near(const NodePtr& node, Point corner) {
    const std::int64_t side = std::int64_t{1} << std::max(node->level - scale_, 0);
    const Rect square{corner.x, corner.y, side, side};
    const Rect seen = square.intersected(pixels_of(image_.region));
    if (seen.empty()) return;
    if (side >= 4 && node.use_count() > 1 && copy_earlier(*node, square, seen)) return;
    if (side == 1) {
      auto share = std::max(static_cast<float>(density(*node) * pixel_share(*node)),
                            std::numeric_limits<float>::min());
      return take_shades(&share, image_.row(corner.y) + corner.x, 1);
    }
    if (node->is_leaf()) return read_leaf(*node, seen.moved(-corner), seen.corner());
    for (int index = 0; index < 4; ++index) {
      if (const NodePtr& child = node->quadrants()[index]) {
        read_near(child, corner + Point{(index & 1) * (side / 2), (index >> 1) * (side / 2)});
      }
    }
  }

  bool copy_earlier(const Node& node, const Rect& square, const Rect& seen) {
    const auto found = drawn_at_.find(&node);
    if (found == drawn_at_.end()) {
      if (seen == square) drawn_at_.emplace(&node, square.corner());
      return false;
    }
    const Point from = found->second + (seen.corner() - square.corner());
    for (std::int64_t y = 0; y < seen.height; ++y) {
      std::memcpy(image_.row(seen.y + y) + seen.x, image_.row(from.y + y) + from.x, seen.width);
    }
    return true;
  }

  void read_leaf(const Node& leaf, const Rect& part, Point at) {
    const std::int64_t side = leaf_side >> scale_;
    std::array<std::uint8_t, leaf_side * leaf_side / 4> shades;
    add_density(leaf.bitmap(), leaf_area, {}, {spare_, side, scale_});
    take_shades(spare_, shades.data(), side * side);
    for (std::int64_t y = 0; y < part.height; ++y) {
      std::memcpy(image_.row(at.y + y) + at.x, &shades[(part.y + y) * side + part.x], part.width);
    }
  }

  // Less than 1 only for a root that is smaller than a pixel.
  double pixel_share(const Node& node) const {
    return node.level == scale_ ? 1 : std::ldexp(1.0, 2 * (node.level - scale_));
  }

  double density(const Node& node) {
    if (node.population != Node::uncounted)
      return std::ldexp(static_cast<double>(node.population), -2 * node.level);
    if (const auto found = densities_.find(&node); found != densities_.end()) return found->second;
    double sum = 0;
    for (const NodePtr& child : node.quadrants()) sum += child ? density(*child) : 0;
    return densities_[&node] = sum / 4;
  }

  CellImage& image_;
  int scale_;
  float* spare_;  // zeros, enough for a leaf
  std::unordered_map<const Node*, Point> drawn_at_;
  std::unordered_map<const Node*, double> densities_;
};

// Calls body(band) for bands that cover `rows`, in parallel where there is enough work.
void for_each_band(Workers& workers, const Rect& rows, double work,
                   const std::function<void(const Rect&)>& body) {
  constexpr double work_worth_sharing = 1 << 17;
  constexpr std::int64_t band_rows = 32;
  if (work < work_worth_sharing) return body(rows);
  workers.for_each(ceil_div(rows.height, band_rows), [&](std::size_t index, int) {
    body(rows.intersected(
        {rows.x, rows.y + static_cast<std::int64_t>(index) * band_rows, rows.width, band_rows}));
  });
}

}  // namespace

CellImage RegionReader::read(const Cells& cells, const PixelRegion& region) {
  if (region.scale == 0) return read_states(cells, region);
  CellImage image = blank_image(region);
  if (cells.empty()) return image;
  densities_.resize(std::max<std::size_t>(densities_.size(), leaf_side * leaf_side));
  // The nearest pixel corner, or for a small root the pixel that its centre is in.
  const BigInt half = power_of_two(std::min(region.scale, cells.root()->level) - 1);
  const BigPoint offset = cells.origin() - region.corner + BigPoint{half, half};
  TreeReader(image, densities_.data())
      .read_far(cells.root(), {offset.x >> region.scale, offset.y >> region.scale});
  return image;
}

CellImage RegionReader::read(Engine& engine, const PixelRegion& region, Workers& workers) {
  constexpr int widest_scale = 44;  // beyond it a region's width could overflow
  if (engine.holds_tree() || region.scale > widest_scale) return read(engine.snapshot(), region);
  if (region.scale == 0) return read_states(engine, region);

  CellImage image = blank_image(region);
  densities_.resize(std::max(densities_.size(), image.pixels.size()));
  const DensityMap map{densities_.data(), region.width, region.scale};
  const std::int64_t side = std::int64_t{1} << region.scale;
  const auto cells_of = [side](const Rect& r) {
    return Rect{r.x * side, r.y * side, r.width * side, r.height * side};
  };
  const auto size_of = [](const Rect& r) {
    return static_cast<double>(r.width) * static_cast<double>(r.height);
  };
  Rect touched;
  engine.for_each_block(
      region.corner, cells_of(pixels_of(region)), [&](ConstBitmap bitmap, const Rect& area, Point at) {
        const Rect placed{at.x, at.y, area.width, area.height};
        touched = touched.united(placed.in_units_of(side));
        for_each_band(workers, placed.in_units_of(side), size_of(area) / 16, [&](const Rect& band) {
          const Rect part = placed.intersected(cells_of(band));
          add_density(bitmap, part.moved(area.corner() - at), part.corner(), map);
        });
      });
  for_each_band(workers, touched, size_of(touched), [&](const Rect& band) {
    for (std::int64_t y = band.y; y < band.bottom(); ++y)
      take_shades(map.row(y) + band.x, image.row(y) + band.x, band.width);
  });
  return image;
}

}  // namespace lightcone
