#pragma once

#include "core/base/geometry.hpp"

namespace lightcone {

// One of the eight ways to lay down a rectangle of cells. The flips come before the transposition.
struct Orientation {
  bool flip_x = false;
  bool flip_y = false;
  bool transposed = false;

  friend constexpr bool operator==(Orientation, Orientation) = default;
};

// The cells of `source`, laid down with their top left corner at `at`.
struct Placement {
  Rect source;
  Point at;
  Orientation orientation;

  constexpr Rect seen() const {
    return orientation.transposed ? Rect{at.x, at.y, source.height, source.width}
                                  : Rect{at.x, at.y, source.width, source.height};
  }

  // The same for a part of the source.
  constexpr Placement of_source(const Rect& part) const {
    const std::int64_t x = orientation.flip_x ? source.right() - part.right() : part.x - source.x;
    const std::int64_t y = orientation.flip_y ? source.bottom() - part.bottom() : part.y - source.y;
    return {part, at + (orientation.transposed ? Point{y, x} : Point{x, y}), orientation};
  }

  // The same for a part of what is seen.
  constexpr Placement of_seen(const Rect& part) const {
    const auto [flip_x, flip_y, transposed] = orientation;
    const Orientation inverse = transposed ? Orientation{flip_y, flip_x, true} : orientation;
    return {Placement{seen(), source.corner(), inverse}.of_source(part).seen(), part.corner(), orientation};
  }

  constexpr Placement moved(Point source_by, Point seen_by) const {
    return {source.moved(source_by), at + seen_by, orientation};
  }
};

}  // namespace lightcone
