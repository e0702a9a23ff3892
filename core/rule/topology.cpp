#include "core/rule/topology.hpp"

#include <fmt/core.h>

#include <cctype>
#include <charconv>

#include "core/base/error.hpp"

namespace lightcone {

Topology Topology::parse(std::string_view spaced) {
  std::string plain(spaced);
  std::erase_if(plain, [](unsigned char letter) { return std::isspace(letter) != 0; });
  const std::string_view suffix = plain;
  const auto refuse = [suffix](std::string_view why) {
    return InputError(fmt::format("bad grid ':{}': {}", suffix, why));
  };
  constexpr std::string_view expected = "expected a torus such as :T256,256 or a plane such as :P100,80";
  const auto parse_side = [&](std::string_view text) {
    std::int64_t side = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), side);
    if (error == std::errc::result_out_of_range || side > max_side) throw refuse("a side is above 2^60");
    if (error != std::errc() || end != text.data() + text.size() || side < 0) throw refuse(expected);
    return side;
  };

  const int letter = suffix.empty() ? 0 : std::toupper(static_cast<unsigned char>(suffix.front()));
  if (letter != 'T' && letter != 'P') throw refuse(expected);
  const std::string_view sides = suffix.substr(1);
  const std::size_t comma = sides.find(',');
  const std::int64_t width = parse_side(sides.substr(0, comma));
  const std::int64_t height = comma == std::string_view::npos ? width : parse_side(sides.substr(comma + 1));
  if (width == 0 && height == 0) return {};
  return {letter == 'T' ? Kind::torus : Kind::plane, width, height};
}

std::string Topology::suffix() const {
  return unbounded() ? "" : fmt::format(":{}{},{}", kind == Kind::torus ? 'T' : 'P', width, height);
}

Rect Topology::bounds() const {
  const std::int64_t across = width != 0 ? width : whole_plane.width;
  const std::int64_t down = height != 0 ? height : whole_plane.height;
  return {-(across / 2), -(down / 2), across, down};
}

Rect Topology::clipped(const Rect& area) const {
  const Rect grid = bounds();
  const Rect& across = wraps_x() ? area : grid;
  const Rect& down = wraps_y() ? area : grid;
  return area.intersected({across.x, down.y, across.width, down.height});
}

void Topology::for_each_piece(const Rect& area, const std::function<void(const Rect&, Point)>& visit) const {
  const Rect grid = bounds();
  const Rect alive = clipped(area);
  if (alive.empty()) return;
  // The grid repeats like wallpaper; these are the offsets of the first copy that `area` touches.
  const std::int64_t first_x = floor_div(alive.x - grid.x, grid.width) * grid.width;
  const std::int64_t first_y = floor_div(alive.y - grid.y, grid.height) * grid.height;
  for (std::int64_t y = first_y; grid.y + y < alive.bottom(); y += grid.height) {
    for (std::int64_t x = first_x; grid.x + x < alive.right(); x += grid.width) {
      const Rect piece = alive.intersected(grid.moved({x, y}));
      visit(piece.moved({-x, -y}), piece.corner());
    }
  }
}

}  // namespace lightcone
