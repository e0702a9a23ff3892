#include "render/theme.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "lightcone/error.hpp"
#include "render/trails.hpp"

namespace lightcone {
namespace {

// "colour-blind" tells cells apart by lightness and along the blue-orange axis alone.
constexpr std::array<Theme, 6> all_themes{{
    {"aurora", true, true, 0x0B0F1A, 0x4DE8FF, 0xFFFFFF, 0x8A7BFF, 0x2B3FB8, 0x4DB8FF},
    {"ember", true, true, 0x120C0A, 0xFFB02E, 0xFFF6DC, 0xF0562B, 0x9C2410, 0xFF9A3C},
    {"dark", true, false, 0x101216, 0xF2F4F8, 0xF2F4F8, 0x4D9BFF, 0x24408C, 0x4DB8FF},
    {"light", false, false, 0xFFFFFF, 0x14181F, 0x14181F, 0x2F7BE0, 0xC4D8F5, 0x1F6FD6},
    {"paper", false, true, 0xFBF8F0, 0xC2401C, 0x22262E, 0xE08A3C, 0xF2CF9A, 0xB8501F},
    {"colour-blind", true, true, 0x000000, 0xF5B021, 0xFFFFFF, 0x5AB4EB, 0x0A5F9C, 0x5AB4EB},
}};

// Neighbouring states get hues that are far apart.
Colour distinct_colour(const Theme& theme, int state) {
  const double hue = 3.4 + 2.39996 * (state - 1);  // the golden angle
  Colour colour = 0;
  for (int channel = 0; channel < 3; ++channel) {
    const double wave = std::cos(hue - channel * 2 * std::numbers::pi / 3);
    colour = colour << 8 | static_cast<Colour>(std::lround((theme.dark ? 160 : 115) + 95 * wave));
  }
  return colour;
}

Colour history_colour(const Theme& theme, int state) {
  switch (state) {
    case Rule::once_live: return mix(theme.background, theme.trail, 0.6);
    case Rule::marked_live: return theme.dark ? 0xFFC8F0 : 0x8C1F7A;
    case Rule::marked_dead: return theme.dark ? 0x9C2F5A : 0xF5B8D0;
    case Rule::start_live: return theme.dark ? 0xF0E442 : 0x7A6A00;
    default: return 0x7A7F8A;
  }
}

Colour state_colour(const Theme& theme, const Rule& rule, int state) {
  if (const std::optional<StateColour> own = rule.state_colour(state)) {
    const Colour colour = Colour{(*own)[0]} << 16 | Colour{(*own)[1]} << 8 | (*own)[2];
    // Most tables expect a dark background, and would lose their white on a light one.
    const bool lost = state != 0 && !rule.state_colour(0) && distance(colour, theme.background) < 48;
    return lost ? theme.old : colour;
  }
  if (state == 0) return theme.background;
  if (rule.family() == Rule::Family::table) return distinct_colour(theme, state);
  if (state == 1) return theme.live;
  if (rule.family() == Rule::Family::history) return history_colour(theme, state);
  const Colour last = mix(theme.trail, theme.background, 0.3);
  return mix(theme.dying, last, (state - 2.0) / std::max(rule.states() - 2.5, 1.0));
}

Colour age_colour(const Theme& theme, int age) {
  if (age == 0) return theme.background;
  if (age >= newborn) {
    return mix(theme.live, theme.old, std::sqrt(std::min(1.0, (age - newborn) / double{oldest - newborn})));
  }
  // Trails fade fast at first, and never quite vanish.
  return mix(theme.background, theme.trail, 0.14 + 0.7 * std::pow(age / double{just_died}, 4));
}

// A lone cell is plain to see, and the ramp is spent on the densities that patterns have.
Colour shade_colour(const Theme& theme, int shade) {
  if (shade == 0) return theme.background;
  const double strength =
      std::sqrt((shade + 1) / 2 / 128.0);  // NOLINT(bugprone-integer-division): leaves a GIF room
  const Colour faintest = mix(theme.background, mix(theme.dying, theme.live, 0.3), 0.5);
  constexpr double knee = 0.7;
  return strength < knee
             ? mix(faintest, mix(theme.background, theme.live, 0.9), std::pow(strength / knee, 1.5))
             : mix(mix(theme.background, theme.live, 0.9), theme.old, (strength - knee) / (1 - knee));
}

}  // namespace

Colour mix(Colour from, Colour to, double share) {
  Colour mixed = 0;
  for (int channel = 0; channel < 3; ++channel) {
    const double value = std::lerp(channels(from)[channel], channels(to)[channel], share);
    mixed = mixed << 8 | static_cast<Colour>(std::lround(value));
  }
  return mixed;
}

int distance(Colour a, Colour b) {
  int sum = 0;
  for (int channel = 0; channel < 3; ++channel) sum += std::abs(channels(a)[channel] - channels(b)[channel]);
  return sum;
}

std::span<const Theme> themes() { return all_themes; }

std::string theme_names() {
  std::string names;
  for (const Theme& theme : all_themes) names.append(names.empty() ? "" : ", ").append(theme.name);
  return names;
}

const Theme& find_theme(std::string_view name) {
  for (const Theme& theme : all_themes) {
    if (theme.name == name) return theme;
  }
  throw UsageError(fmt::format("unknown theme '{}': the themes are {}", name, theme_names()));
}

Palette make_palette(const Theme& theme, const Rule& rule, Shown shown) {
  Palette palette;
  for (int value = 0; value < 256; ++value) {
    if (shown == Shown::states) {
      palette[value] = state_colour(theme, rule, std::min(value, rule.states() - 1));
    } else {
      palette[value] = shown == Shown::ages ? age_colour(theme, value) : shade_colour(theme, value);
    }
  }
  return palette;
}

}  // namespace lightcone
