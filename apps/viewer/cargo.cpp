#include "apps/viewer/cargo.hpp"

#include <algorithm>

namespace lightcone {

void Cargo::turn(Turn turn) {
  cells_ = turned(cells_, box_, turn);
  box_ = turned(box_, turn);
  handled_ = true;
}

void Cargo::move_to(const BigPoint& corner) {
  cells_ = cells_.moved(corner - box_.corner());
  box_ = {corner.x, corner.y, box_.width, box_.height};
  handled_ = true;
}

CellImage Cargo::read(RegionReader& reader, const PixelRegion& region) {
  if (beneath_as_read_.region != region) beneath_as_read_ = reader.read(beneath_, region);
  CellImage image = reader.read(cells_, region);
  // A state covers the one beneath it, and of two shades the stronger shows.
  std::ranges::transform(beneath_as_read_.pixels, image.pixels, image.pixels.begin(),
                         [states = region.scale == 0](std::uint8_t below, std::uint8_t above) {
                           return states && above != 0 ? above : std::max(below, above);
                         });
  return image;
}

}  // namespace lightcone
