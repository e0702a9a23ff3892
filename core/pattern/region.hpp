#pragma once

#include <cstdint>
#include <vector>

#include "core/pattern/cells.hpp"

namespace lightcone {

class Engine;
class Workers;

// A rectangle of the universe, as pixels that each cover 2^scale by 2^scale cells.
struct PixelRegion {
  BigPoint corner;  // in cells; a multiple of 2^scale
  int scale = 0;
  int width = 0;  // in pixels
  int height = 0;

  friend bool operator==(const PixelRegion&, const PixelRegion&) = default;
};

// At scale 0 a pixel is a cell's state. Otherwise it is a shade: 255 times the square root of the
// share of its cells that are occupied, rounded up, so that it is 0 only where all are empty.
struct CellImage {
  PixelRegion region;
  std::vector<std::uint8_t> pixels;

  std::uint8_t* row(std::int64_t y) { return pixels.data() + y * region.width; }
  const std::uint8_t* row(std::int64_t y) const { return pixels.data() + y * region.width; }
};

// Keeps its working memory from one reading to the next.
class RegionReader {
 public:
  // Takes time by the pixels, however many cells they cover. To that end a tree that does not
  // line up with the pixels is read as if moved, by half a pixel at most.
  CellImage read(const Cells& cells, const PixelRegion& region);

  // Reads the engine's own memory in place.
  CellImage read(Engine& engine, const PixelRegion& region, Workers& workers);

 private:
  std::vector<float> densities_;  // all 0 between readings
};

}  // namespace lightcone
