#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "core/base/placement.hpp"

namespace lightcone {

// The shape of the universe: what follows the colon in `B3/S23:T256,256`.
struct Topology {
  // All but the first two are finite.
  enum class Kind { plane, torus, shifted_torus, klein_bottle, cross_surface, sphere };

  // The longest side of a bounded grid.
  static constexpr std::int64_t max_side = std::int64_t{1} << 60;

  Kind kind = Kind::plane;
  std::int64_t width = 0;  // 0 is unbounded
  std::int64_t height = 0;

  // A Klein bottle or a shifted torus joins one pair of edges plainly, and twists or shifts the
  // other: the top and bottom, or where this is set the left and right.
  bool odd_sides = false;
  std::int64_t shift = 0;  // along those edges

  // Takes the text after the colon. Throws InputError.
  static Topology parse(std::string_view suffix);

  // Such as ":T256,256"; empty for the unbounded plane.
  std::string suffix() const;

  bool unbounded() const { return width == 0 && height == 0; }
  bool finite() const { return width != 0 && height != 0; }

  // Whether the left edge is joined to the right, or the top to the bottom, with no twist or shift.
  bool wraps_x() const { return width != 0 && (kind == Kind::torus || (has_odd_pair() && !odd_sides)); }
  bool wraps_y() const { return height != 0 && (kind == Kind::torus || (has_odd_pair() && odd_sides)); }

  // Whether some edges are joined in another way.
  bool has_seams() const { return kind != Kind::plane && kind != Kind::torus; }

  // The cells that exist. An unbounded direction reaches `coordinate_limit` each way.
  Rect bounds() const;

  // The part of `area` where cells can live: all of it, but for what lies past a dead edge.
  Rect clipped(const Rect& area) const;

  // Splits `area`, which may reach past the edges, into pieces that each show cells of the grid.
  void for_each_piece(const Rect& area, const std::function<void(const Placement&)>& visit) const;

  friend bool operator==(const Topology&, const Topology&) = default;

 private:
  bool has_odd_pair() const { return kind == Kind::shifted_torus || kind == Kind::klein_bottle; }
  Placement copy_at(std::int64_t column, std::int64_t row) const;
};

}  // namespace lightcone
