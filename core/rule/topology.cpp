#include "core/rule/topology.hpp"

#include <fmt/core.h>

#include <cctype>
#include <charconv>

#include "core/formats/text.hpp"
#include "lightcone/error.hpp"

namespace lightcone {
namespace {

using Kind = Topology::Kind;

constexpr std::string_view letters = "PTTKCS";  // by Kind
constexpr const char* expected_grid =
    "expected one such as :T256,256, :P100,80, :T30+5,20, :K30*,20, :C30,20 or :S30";

// One of the two sizes, with what is said about the edges of that length.
struct Side {
  std::int64_t size = 0;
  bool twisted = false;
  std::int64_t shift = 0;
};

std::int64_t take_number(std::string_view& text) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc::invalid_argument) throw InputError(expected_grid);
  if (error != std::errc() || number > Topology::max_side) throw InputError("a side is above 2^60");
  text.remove_prefix(end - text.data());
  return static_cast<std::int64_t>(number);
}

Side take_side(std::string_view& text) {
  Side side{take_number(text), take_word(text, "*")};
  if (const bool forwards = take_word(text, "+"); forwards || take_word(text, "-")) {
    if (side.size == 0) throw InputError("an unbounded edge cannot be shifted");
    side.shift = take_number(text) % side.size * (forwards ? 1 : -1);
  }
  return side;
}

Topology klein_bottle(const Side& across, const Side& down) {
  if (across.twisted && down.twisted)
    throw InputError("only one pair of edges can be twisted; :C twists both");
  const Side& twisted = across.twisted ? across : down;
  if ((across.twisted ? down : across).shift != 0) throw InputError("only the twisted edges can be shifted");
  // As in Golly, any shift of an even edge is a shift by 1, and an odd edge has none.
  return {Kind::klein_bottle, across.size, down.size, !across.twisted,
          twisted.shift != 0 && twisted.size % 2 == 0 ? 1 : 0};
}

Topology parse_plain(std::string_view text) {
  const std::size_t letter =
      text.empty() ? letters.npos
                   : letters.find(static_cast<char>(std::toupper(static_cast<unsigned char>(text[0]))));
  if (letter == letters.npos) throw InputError(expected_grid);
  const auto kind = static_cast<Kind>(letter);
  text.remove_prefix(1);
  const Side across = take_side(text);
  const Side down = take_word(text, ",") ? take_side(text) : Side{across.size};
  if (!text.empty()) throw InputError(expected_grid);

  const bool shifted = across.shift != 0 || down.shift != 0;
  if ((across.twisted || down.twisted) && kind != Kind::klein_bottle)
    throw InputError("only :K takes a twist");
  if (shifted && kind != Kind::torus && kind != Kind::klein_bottle)
    throw InputError("only :T and :K take a shift");
  if (across.shift != 0 && down.shift != 0) throw InputError("only one pair of edges can be shifted");
  if (kind == Kind::sphere && across.size != down.size) throw InputError("a sphere must be square");
  const Topology topology = kind == Kind::klein_bottle
                                ? klein_bottle(across, down)
                                : Topology{shifted ? Kind::shifted_torus : kind, across.size, down.size,
                                           down.shift != 0, across.shift + down.shift};
  if (topology.has_seams() && !topology.finite()) throw InputError("this grid cannot be unbounded");
  return topology.unbounded() ? Topology{} : topology;
}

}  // namespace

Topology Topology::parse(std::string_view suffix) {
  std::string plain(suffix);
  std::erase_if(plain, [](unsigned char letter) { return std::isspace(letter) != 0; });
  try {
    return parse_plain(plain);
  } catch (const InputError& error) {
    throw InputError(fmt::format("bad grid ':{}': {}", suffix, error.what()));
  }
}

std::string Topology::suffix() const {
  if (unbounded()) return "";
  if (kind == Kind::sphere) return fmt::format(":S{}", width);
  std::string join = kind == Kind::klein_bottle ? "*" : "";
  if (shift != 0) join += fmt::format("{:+}", shift);
  return fmt::format(":{}{}{},{}{}", letters[static_cast<int>(kind)], width, odd_sides ? "" : join, height,
                     odd_sides ? join : "");
}

Rect Topology::bounds() const {
  const std::int64_t across = width != 0 ? width : whole_plane.width;
  const std::int64_t down = height != 0 ? height : whole_plane.height;
  return {-(across / 2), -(down / 2), across, down};
}

Rect Topology::clipped(const Rect& area) const {
  const Rect grid = bounds();
  const Rect& across = kind != Kind::plane && width != 0 ? area : grid;
  const Rect& down = kind != Kind::plane && height != 0 ? area : grid;
  return area.intersected({across.x, down.y, across.width, down.height});
}

// The grid repeats like wallpaper, with every other copy turned or mirrored where it is twisted.
// This holds at the corners too, where Golly's diagrams show a cell next to itself.
Placement Topology::copy_at(std::int64_t column, std::int64_t row) const {
  const Rect grid = bounds();
  Placement copy{grid, grid.corner() + Point{column * grid.width, row * grid.height}};
  const bool odd_column = column % 2 != 0;
  const bool odd_row = row % 2 != 0;
  std::int64_t& along = odd_sides ? copy.at.y : copy.at.x;
  if (kind == Kind::shifted_torus) {
    along -= static_cast<std::int64_t>(__int128_t{odd_sides ? column : row} * shift %
                                       (odd_sides ? height : width));
  } else if (kind == Kind::klein_bottle && (odd_sides ? odd_column : odd_row)) {
    copy.orientation = {.flip_x = !odd_sides, .flip_y = odd_sides};
    along -= shift;
  } else if (kind == Kind::cross_surface || kind == Kind::sphere) {
    copy.orientation = {odd_row, odd_column, kind == Kind::sphere && odd_row != odd_column};
  }
  return copy;
}

void Topology::for_each_piece(const Rect& area, const std::function<void(const Placement&)>& visit) const {
  const Rect grid = bounds();
  const Rect alive = clipped(area);
  if (alive.empty()) return;
  // A shift moves a copy by less than its own size.
  const std::int64_t more_columns = shift != 0 && !odd_sides ? 1 : 0;
  const std::int64_t more_rows = shift != 0 && odd_sides ? 1 : 0;
  const std::int64_t first_column = floor_div(alive.x - grid.x, grid.width) - more_columns;
  const std::int64_t last_column = floor_div(alive.right() - 1 - grid.x, grid.width) + more_columns;
  const std::int64_t last_row = floor_div(alive.bottom() - 1 - grid.y, grid.height) + more_rows;
  for (std::int64_t row = floor_div(alive.y - grid.y, grid.height) - more_rows; row <= last_row; ++row) {
    for (std::int64_t column = first_column; column <= last_column; ++column) {
      const Placement copy = copy_at(column, row);
      if (const Rect part = alive.intersected(copy.seen()); !part.empty()) visit(copy.of_seen(part));
    }
  }
}

}  // namespace lightcone
