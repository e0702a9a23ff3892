#include "core/formats/apgcode.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/formats/text.hpp"
#include "core/pattern/cells_builder.hpp"
#include "lightcone/error.hpp"

namespace lightcone {
namespace {

constexpr std::string_view digits = "0123456789abcdefghijklmnopqrstuvwxyz";
constexpr int strip_height = 5;
constexpr std::size_t max_code_length = 100'000;

// 'y' and a digit stand for this many empty columns, or up to 35 more.
constexpr std::int64_t least_long_gap = 4;
constexpr std::int64_t longest_gap = least_long_gap + digits.size() - 1;

void append_gap(std::string& code, std::int64_t columns) {
  for (; columns > longest_gap; columns -= longest_gap) code += "yz";
  if (columns >= least_long_gap) {
    code += {'y', digits[columns - least_long_gap]};
  } else if (columns > 0) {
    code += "0wx"[columns - 1];
  }
}

}  // namespace

bool looks_like_apgcode(std::string_view text) {
  if (has_any(text, " \t")) return false;
  if (take_word(text, "ov_") || take_word(text, "zz_")) return true;
  const bool prefixed =
      take_word(text, "xs") || take_word(text, "xp") || take_word(text, "xq") || take_word(text, "yl");
  return prefixed && !take_while(text, is_digit).empty() && text.starts_with('_');
}

Cells decode_apgcode(std::string_view code, int planes) {
  const auto refuse = [code](std::string_view why) {
    return InputError(fmt::format("apgcode {} {}", excerpt(code), why));
  };
  if (code.size() > max_code_length) throw refuse("is longer than 100,000 characters");
  const std::string lower = lower_case(code);
  std::string_view strips = lower;
  const std::string_view prefix = take_until(strips, '_');
  if (!looks_like_apgcode(lower) || !prefix.starts_with('x'))
    throw refuse("does not spell cells: only xs, xp and xq codes do");
  if (has_any(strips, "_")) throw refuse("has several layers, and only two-state codes can be read");
  if (strips.empty() || !has_only(strips, digits)) throw refuse("must end in digits and letters");

  CellsBuilder builder(planes);
  Point at;
  for (std::size_t index = 0; index < strips.size(); ++index) {
    switch (strips[index]) {
      case 'w': at.x += 2; break;
      case 'x': at.x += 3; break;
      case 'y':
        if (++index == strips.size()) throw refuse("is cut short after a y");
        at.x += least_long_gap + static_cast<std::int64_t>(digits.find(strips[index]));
        break;
      case 'z': at = {0, at.y + strip_height}; break;
      default:
        for (std::int64_t y = at.y, column = digits.find(strips[index]); column != 0; ++y, column >>= 1) {
          builder.leaf({at.x / leaf_side, y / leaf_side})
              .set_state({at.x % leaf_side, y % leaf_side}, column & 1);
        }
        ++at.x;
    }
  }
  Cells cells = builder.build();
  if (prefix.starts_with("xs") && cells.population() != parse_big_integer(prefix.substr(2))) {
    throw refuse(fmt::format("spells {} cells, not {}", cells.population().get_str(), prefix.substr(2)));
  }
  return cells;
}

std::string encode_apgcode_phase(ConstBitmap bitmap, const Rect& area) {
  std::string code;
  for (std::int64_t top = area.y; top < area.bottom(); top += strip_height) {
    if (top != area.y) code += 'z';
    const std::int64_t rows = std::min<std::int64_t>(strip_height, area.bottom() - top);
    std::int64_t gap = 0;
    for (std::int64_t x = area.x; x < area.right(); ++x) {
      std::uint64_t column = 0;
      for (std::int64_t row = 0; row < rows; ++row)
        column |= read_bits(bitmap.row(0, top + row), x, 1) << row;
      if (column == 0) {
        ++gap;
        continue;
      }
      append_gap(code, std::exchange(gap, 0));
      code += digits[column];
    }
  }
  return code.empty() ? "0" : code;
}

}  // namespace lightcone
