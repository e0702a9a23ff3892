#pragma once

#include <cstdint>

#include "core/pattern/region.hpp"
#include "render/theme.hpp"

namespace lightcone {

// Values of an image of ages. A live cell counts up from `newborn`; a dead one counts down from
// `just_died` to 1, and 0 was never seen alive.
inline constexpr std::uint8_t just_died = 63;
inline constexpr std::uint8_t newborn = 64;
inline constexpr std::uint8_t oldest = 127;

// Cells ready to be drawn.
struct Exposure {
  CellImage image;
  Shown shown = Shown::states;
};

Shown shown_for(const Theme& theme, const Rule& rule, int scale);

// Remembers the pictures of a run, to tell how long each cell has been alive or dead. Age is
// counted in pictures, so it needs nothing from an engine and costs the same at any speed.
class Trails {
 public:
  // Turns `image` into ages where the theme, rule and scale call for them. An earlier generation
  // than the last starts afresh.
  Exposure expose(CellImage image, const BigInt& generation, const Theme& theme, const Rule& rule);

  void forget() { ages_ = {}; }

 private:
  void carry_over(const CellImage& image);

  CellImage ages_;
  BigInt generation_;
  std::uint8_t age_of_first_cells_ = newborn;
};

}  // namespace lightcone
