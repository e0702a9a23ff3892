#include "core/formats/surroundings.hpp"

#include <algorithm>
#include <array>

#include "core/formats/text.hpp"

namespace lightcone {
namespace {

// The last is what copying a phpBB page gives.
constexpr std::array<std::string_view, 5> opening_tags{"[code]", "[pre]", "<pre>", "<code>",
                                                       "code: select all"};
constexpr std::array<std::string_view, 5> closing_tags{"[/code]", "[/pre]", "</pre>", "</code>", "`"};

}  // namespace

bool take_opening_tag(std::string_view& line) {
  if (take_word(line, "`")) {
    take_while(line, [](char c) { return c == '`'; });
    if (std::ranges::all_of(trimmed(line), is_letter)) line.remove_prefix(line.size());  // names a language
    return true;
  }
  return std::ranges::any_of(opening_tags, [&](std::string_view tag) { return take_word(line, tag); });
}

bool starts_with_closing_tag(std::string_view text) {
  return std::ranges::any_of(closing_tags, [&](std::string_view tag) { return take_word(text, tag); });
}

std::string_view before_closing_tag(std::string_view line) {
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char c = line[at];
    if ((c == '[' || c == '<' || c == '`') && starts_with_closing_tag(line.substr(at)))
      return line.substr(0, at);
  }
  return line;
}

bool is_prose(std::string_view line) {
  int word_letters = 0;  // in this word, and not among those of cells
  for (const char c : line) {
    if (c == '$') return false;
    const char letter = to_lower(c);
    if (is_letter(c) || static_cast<unsigned char>(c) >= 0x80) {
      if (letter != 'b' && letter != 'o' && letter != 'x' && ++word_letters == 2) break;
    } else {
      word_letters = 0;
    }
  }
  return word_letters == 2 && (!has_any(line, "$") || has_any(trimmed(line), " "));
}

}  // namespace lightcone
