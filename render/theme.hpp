#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "core/rule/rule.hpp"

namespace lightcone {

using Colour = std::uint32_t;  // 0xRRGGBB

using Rgb = std::array<std::uint8_t, 3>;

constexpr Rgb channels(Colour colour) {
  return {static_cast<std::uint8_t>(colour >> 16), static_cast<std::uint8_t>(colour >> 8),
          static_cast<std::uint8_t>(colour)};
}

// `share` of the way from one colour to the other.
Colour mix(Colour from, Colour to, double share);

// The sum over the channels.
int distance(Colour a, Colour b);

struct Theme {
  std::string_view name;
  bool dark = true;
  bool shows_age = false;  // two-state cells change colour as they live, and leave trails
  Colour background = 0;
  Colour live = 0;
  Colour old = 0;     // a cell that has lived long, where age shows
  Colour dying = 0;   // the first dying state of a Generations rule
  Colour trail = 0;   // a cell that has lived here
  Colour accent = 0;  // a grid's edge, and a viewer's controls
};

// The default comes first.
std::span<const Theme> themes();

// With commas between.
std::string theme_names();

// Throws a UsageError that lists the themes.
const Theme& find_theme(std::string_view name);

// What the pixels of a CellImage stand for.
enum class Shown { states, ages, shades };

// A colour for each value of a CellImage's pixel.
using Palette = std::array<Colour, 256>;

Palette make_palette(const Theme& theme, const Rule& rule, Shown shown);

}  // namespace lightcone
