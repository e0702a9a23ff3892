#pragma once

#include <algorithm>
#include <cstdint>

namespace lightcone {

// These three take a positive divisor and any dividend.
constexpr std::int64_t floor_div(std::int64_t a, std::int64_t b) { return a / b - (a % b < 0 ? 1 : 0); }
constexpr std::int64_t ceil_div(std::int64_t a, std::int64_t b) { return -floor_div(-a, b); }
constexpr std::int64_t round_up(std::int64_t a, std::int64_t b) { return ceil_div(a, b) * b; }

struct Point {
  std::int64_t x = 0;
  std::int64_t y = 0;

  friend constexpr bool operator==(Point, Point) = default;
  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Point operator-(Point a) { return {-a.x, -a.y}; }
};

// Mixes both coordinates into the low bits, as tables with power-of-two sizes need.
struct PointHash {
  constexpr std::size_t operator()(Point point) const {
    const std::uint64_t sum = static_cast<std::uint64_t>(point.x) * 0x9E3779B97F4A7C15U +
                              static_cast<std::uint64_t>(point.y) * 0xC2B2AE3D27D4EB4FU;
    const std::uint64_t mixed = (sum ^ (sum >> 32)) * 0xD6E8FEB86659FD93U;
    return mixed ^ (mixed >> 32);
  }
};

// Cells x <= column < x + width, y <= row < y + height. x grows rightwards and y downwards.
struct Rect {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t width = 0;
  std::int64_t height = 0;

  static constexpr Rect between(std::int64_t left, std::int64_t top, std::int64_t right,
                                std::int64_t bottom) {
    return right > left && bottom > top ? Rect{left, top, right - left, bottom - top} : Rect{};
  }

  constexpr Point corner() const { return {x, y}; }
  constexpr std::int64_t right() const { return x + width; }
  constexpr std::int64_t bottom() const { return y + height; }
  constexpr bool empty() const { return width <= 0 || height <= 0; }
  constexpr bool contains(const Rect& other) const {
    return other.x >= x && other.y >= y && other.right() <= right() && other.bottom() <= bottom();
  }
  constexpr Rect moved(Point by) const { return {x + by.x, y + by.y, width, height}; }
  constexpr Rect grown(std::int64_t by) const { return {x - by, y - by, width + 2 * by, height + 2 * by}; }
  constexpr Rect intersected(const Rect& other) const {
    return between(std::max(x, other.x), std::max(y, other.y), std::min(right(), other.right()),
                   std::min(bottom(), other.bottom()));
  }
  constexpr Rect united(const Rect& other) const {
    if (empty() || other.empty()) return empty() ? other : *this;
    return spanning(other);
  }

  // As `united`, where neither is empty.
  constexpr Rect spanning(const Rect& other) const {
    const std::int64_t left = std::min(x, other.x);
    const std::int64_t top = std::min(y, other.y);
    return {left, top, std::max(right(), other.right()) - left, std::max(bottom(), other.bottom()) - top};
  }

  // The squares of a lattice with this spacing that the rectangle touches, in lattice units.
  constexpr Rect in_units_of(std::int64_t side) const {
    if (empty()) return {};
    return between(floor_div(x, side), floor_div(y, side), ceil_div(right(), side), ceil_div(bottom(), side));
  }

  friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

// 64-bit coordinates stay within this distance of their origin, so that widths cannot overflow.
inline constexpr std::int64_t coordinate_limit = std::int64_t{1} << 61;
inline constexpr Rect whole_plane = Rect{}.grown(coordinate_limit);

}  // namespace lightcone
