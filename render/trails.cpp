#include "render/trails.hpp"

#include <algorithm>

namespace lightcone {

Shown shown_for(const Theme& theme, const Rule& rule, int scale) {
  if (scale > 0) return Shown::shades;
  return theme.shows_age && rule.family() == Rule::Family::two_state ? Shown::ages : Shown::states;
}

Exposure Trails::expose(CellImage image, const BigInt& generation, const Theme& theme, const Rule& rule) {
  if (const Shown shown = shown_for(theme, rule, image.region.scale); shown != Shown::ages) {
    forget();
    return {std::move(image), shown};
  }
  if (ages_.pixels.empty() || generation < generation_) {
    forget();
    generation_ = generation;
    age_of_first_cells_ = newborn;
  }
  if (ages_.region != image.region) carry_over(image);

  const std::uint8_t tick = generation != generation_ ? 1 : 0;
  const std::uint8_t fresh_trail = tick != 0 ? just_died : 0;  // an erased cell leaves none
  std::uint8_t* __restrict ages = ages_.pixels.data();
  std::uint8_t* __restrict cells = image.pixels.data();
  for (std::size_t i = 0, count = image.pixels.size(); i < count; ++i) {
    const std::uint8_t age = ages[i];
    const std::uint8_t if_live = std::clamp<std::uint8_t>(age + tick, newborn, oldest);
    const std::uint8_t if_dead = age >= newborn ? fresh_trail : age > 1 ? age - tick : age;
    ages[i] = cells[i] = cells[i] != 0 ? if_live : if_dead;
  }
  generation_ = generation;
  age_of_first_cells_ = std::min<std::uint8_t>(age_of_first_cells_ + tick, oldest);
  return {std::move(image), Shown::ages};
}

// Live cells that come into view are taken to have been there all along, as most have.
void Trails::carry_over(const CellImage& image) {
  CellImage moved = image;
  const std::uint8_t age = age_of_first_cells_;
  for (std::uint8_t& cell : moved.pixels) cell = cell != 0 ? age : 0;
  const PixelRegion& from = ages_.region;
  const Rect before =
      Box{from.corner.x, from.corner.y, from.width, from.height}.seen_from(image.region.corner);
  const Rect shared = before.intersected({0, 0, image.region.width, image.region.height});
  for (std::int64_t y = shared.y; y < shared.bottom(); ++y) {
    std::copy_n(ages_.row(y - before.y) + (shared.x - before.x), shared.width, moved.row(y) + shared.x);
  }
  ages_ = std::move(moved);
}

}  // namespace lightcone
