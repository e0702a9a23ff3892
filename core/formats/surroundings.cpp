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

// Tests all the text with no early exit, so that it runs on vectors.
template <class Test>
bool holds_anywhere(std::string_view text, Test test) {
  unsigned char found = 0;
  for (const char c : text) found |= static_cast<unsigned char>(test(c));
  return found != 0;
}

constexpr bool may_start_tag(char c) { return (c == '[') | (c == '<') | (c == '`'); }

constexpr bool is_prose_letter(char c) {
  const auto folded = static_cast<unsigned char>(c | 0x20);
  return (folded >= 'a') & ((folded <= 'z') | (folded >= 0x80)) & (folded != 'b') & (folded != 'o') &
         (folded != 'x');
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
  if (!holds_anywhere(line, may_start_tag)) return line;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (may_start_tag(line[at]) && starts_with_closing_tag(line.substr(at))) return line.substr(0, at);
  }
  return line;
}

bool is_prose(std::string_view line) {
  if (!holds_anywhere(line, is_prose_letter)) return false;
  int in_word = 0;
  for (const char c : line) {
    if (is_prose_letter(c) && ++in_word == 2) return true;
    if (!is_prose_letter(c) && !is_letter(c)) in_word = 0;
  }
  return false;
}

bool is_remark(std::string_view line) {
  if (!is_prose(line)) return false;
  const std::string_view first_word = line.substr(0, line.find_first_of(" \t"));
  return !has_any(first_word, "$") && !has_only(first_word, ".*Oo0123456789,;()[]{}");
}

}  // namespace lightcone
