#include "core/formats/surroundings.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include "core/formats/text.hpp"

namespace lightcone {
namespace {

// The last is what copying a phpBB page gives.
constexpr std::array<std::string_view, 5> opening_tags{"[code]", "[pre]", "<pre>", "<code>",
                                                       "code: select all"};
constexpr std::array<std::string_view, 5> closing_tags{"[/code]", "[/pre]", "</pre>", "</code>", "`"};

// A table, since every row of a picture is searched for them.
constexpr std::array<bool, 256> prose_letters = [] {
  std::array<bool, 256> table{};
  for (int c = 0; c < 256; ++c)
    table[c] = c >= 0x80 || (is_letter(static_cast<char>(c)) && !is_one_of(static_cast<char>(c), "boxBOX"));
  return table;
}();

bool is_prose_letter(char c) { return prose_letters[static_cast<unsigned char>(c)]; }

std::string_view first_word(std::string_view line) {
  return take_while(line, [](char c) { return !is_blank(c); });
}

bool is_mostly_zeros_and_ones(std::string_view line) {
  int cells = 0;
  int others = 0;
  for (; !line.empty(); take_while(line, is_separator)) {
    const std::string_view field = take_while(line, std::not_fn(is_separator));
    ++(field == "0" || field == "1" ? cells : others);
  }
  return cells >= std::max(others, 2);
}

// Such as "NaN,5", where a title would have a blank after its comma.
bool is_pair_with_a_number(std::string_view line) {
  const std::size_t separator = line.find_first_of(",;\t");
  if (separator == std::string_view::npos) return false;
  const std::string_view second = line.substr(separator + 1);
  return !has_any(second, ",;\t") && !second.starts_with(' ') &&
         (parse_number<int>(line.substr(0, separator)) || parse_number<int>(second));
}

// Such as "x,y", which has too few letters for prose.
bool names_coordinates(std::string_view line) {
  const auto take_name = [&](std::string_view name) {
    take_word(line, "\"");
    const bool found = take_word(line, name);
    take_while(line, [](char c) { return is_separator(c) || c == '"'; });
    return found;
  };
  return take_name("x") && take_name("y") && line.empty();
}

bool starts_with_spreadsheet_error(std::string_view line) {
  constexpr std::array errors{"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"};
  return std::ranges::any_of(errors, [&](std::string_view error) { return take_word(line, error); });
}

}  // namespace

bool take_opening_tag(std::string_view& line) {
  if (take_word(line, "`")) {
    take_while(line, [](char c) { return c == '`'; });
    if (std::ranges::all_of(trimmed(line), is_letter)) line.remove_prefix(line.size());  // names a language
    return true;
  }
  // A sentence may lead up to a forum's tag.
  if (const std::size_t at = line.find('['); at != std::string_view::npos && is_prose(line.substr(0, at))) {
    std::string_view rest = line.substr(at);
    if (take_word(rest, opening_tags.front())) line = line.substr(at);
  }
  return std::ranges::any_of(opening_tags, [&](std::string_view tag) { return take_word(line, tag); });
}

bool starts_with_closing_tag(std::string_view text) {
  return std::ranges::any_of(closing_tags, [&](std::string_view tag) { return take_word(text, tag); });
}

std::string_view before_closing_tag(std::string_view line) {
  for (const char first : {'[', '<', '`'}) {
    for (std::size_t at = line.find(first); at != std::string_view::npos; at = line.find(first, at + 1)) {
      if (starts_with_closing_tag(line.substr(at))) line = line.substr(0, at);
    }
  }
  return line;
}

bool is_prose(std::string_view line) {
  if (std::none_of(line.begin(), line.end(), [](char c) { return is_prose_letter(c); })) return false;
  int in_word = 0;
  for (const char c : line) {
    if (is_prose_letter(c) && ++in_word == 2) return true;
    if (!is_prose_letter(c) && !is_letter(c)) in_word = 0;
  }
  return false;
}

bool is_remark(std::string_view line) {
  if (line.starts_with('.') || line.starts_with('*') || !is_prose(line)) return false;
  if (is_mostly_zeros_and_ones(line) || is_pair_with_a_number(line)) return false;
  return !has_any(first_word(line), "$") && !has_only(first_word(line), ".*Oo0123456789,;()[]{}");
}

bool is_title(std::string_view line) { return is_remark(line) || names_coordinates(line); }

bool is_note(std::string_view line) {
  return line.starts_with('!') || (line.starts_with('#') && !starts_with_spreadsheet_error(line));
}

}  // namespace lightcone
