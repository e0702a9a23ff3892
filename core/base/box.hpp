#pragma once

#include "core/base/big_int.hpp"
#include "core/base/geometry.hpp"

namespace lightcone {

// A position in the universe, at any distance.
struct BigPoint {
  BigInt x;
  BigInt y;

  BigPoint() = default;
  BigPoint(BigInt column, BigInt row) : x(std::move(column)), y(std::move(row)) {}
  BigPoint(Point point) : x(point.x), y(point.y) {}

  friend bool operator==(const BigPoint&, const BigPoint&) = default;
  friend BigPoint operator+(const BigPoint& a, const BigPoint& b) { return {a.x + b.x, a.y + b.y}; }
  friend BigPoint operator-(const BigPoint& a, const BigPoint& b) { return {a.x - b.x, a.y - b.y}; }
};

// A Rect of any size.
struct Box {
  BigInt x;
  BigInt y;
  BigInt width;
  BigInt height;

  // `rect` is measured from `origin`.
  static Box of(const Rect& rect, const BigPoint& origin = {}) {
    return {origin.x + rect.x, origin.y + rect.y, rect.width, rect.height};
  }

  BigPoint corner() const { return {x, y}; }

  bool contains(const Box& other) const { return united(other) == *this; }

  // Neither may be empty.
  Box united(const Box& other) const {
    const BigInt& left = std::min(x, other.x);
    const BigInt& top = std::min(y, other.y);
    return {left, top, std::max<BigInt>(x + width, other.x + other.width) - left,
            std::max<BigInt>(y + height, other.y + other.height) - top};
  }

  // The part within `coordinate_limit` of `origin`, measured from there.
  Rect seen_from(const BigPoint& origin) const {
    const auto near = [](const BigInt& v) { return clamp_to_int64(v, -coordinate_limit, coordinate_limit); };
    return Rect::between(near(x - origin.x), near(y - origin.y), near(x + width - origin.x),
                         near(y + height - origin.y));
  }

  friend bool operator==(const Box&, const Box&) = default;
};

}  // namespace lightcone
