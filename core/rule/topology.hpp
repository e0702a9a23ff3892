#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "core/base/geometry.hpp"

namespace lightcone {

// The shape of the universe: what follows the colon in `B3/S23:T256,256`.
struct Topology {
  enum class Kind { plane, torus };

  // The longest side of a bounded grid.
  static constexpr std::int64_t max_side = std::int64_t{1} << 60;

  Kind kind = Kind::plane;
  std::int64_t width = 0;  // 0 is unbounded
  std::int64_t height = 0;

  // Takes the text after the colon. Throws InputError.
  static Topology parse(std::string_view spaced);

  // Such as ":T256,256"; empty for the unbounded plane.
  std::string suffix() const;

  bool unbounded() const { return width == 0 && height == 0; }
  bool finite() const { return width != 0 && height != 0; }
  bool wraps_x() const { return kind == Kind::torus && width != 0; }
  bool wraps_y() const { return kind == Kind::torus && height != 0; }

  // The cells that exist. An unbounded direction reaches `coordinate_limit` each way.
  Rect bounds() const;

  // The part of `area` where cells can live: all of it, but for what lies past a dead edge.
  Rect clipped(const Rect& area) const;

  // Splits `area`, which may reach past the edges, into pieces that show cells of the grid, and
  // calls visit(source, at): the cells of `source` are seen with their corner at `at`.
  void for_each_piece(const Rect& area, const std::function<void(const Rect&, Point)>& visit) const;

  friend bool operator==(const Topology&, const Topology&) = default;
};

}  // namespace lightcone
