#include "core/formats/text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "lightcone/error.hpp"

namespace lightcone {

std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::transform(lower.begin(), lower.end(), lower.begin(), to_lower);
  return lower;
}

bool take_word(std::string_view& text, std::string_view word) {
  std::string_view rest = text;
  take_while(rest, is_blank);
  if (!std::ranges::equal(rest.substr(0, word.size()), word, {}, to_lower)) return false;
  text = rest.substr(word.size());
  return true;
}

std::string_view take_integer(std::string_view& text) {
  std::string_view rest = text;
  take_while(rest, is_blank);
  const char* start = rest.data();
  if (rest.starts_with('-') || rest.starts_with('+')) rest.remove_prefix(1);
  if (take_while(rest, is_digit).empty()) return {};
  text = rest;
  return {start, rest.data()};
}

std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

BigInt parse_big_integer(std::string_view text) {
  if (text.size() > max_digits) throw InputError(fmt::format("a number has more than {} digits", max_digits));
  if (text.starts_with('+')) text.remove_prefix(1);
  return BigInt(std::string(text), 10);
}

std::optional<IntegerPair> split_pair(std::string_view text) {
  const bool bracketed = take_word(text, "(");
  const std::string_view x = take_integer(text);
  const bool separated = !take_while(text, is_separator).empty();
  const std::string_view y = take_integer(text);
  if (x.empty() || !separated || y.empty() || (bracketed && !take_word(text, ")"))) return std::nullopt;
  if (!has_only(text, " \t,;")) return std::nullopt;
  return IntegerPair{x, y};
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 40;
  std::string shown = "'";
  for (const char c : text.substr(0, longest)) {
    shown +=
        c >= ' ' && c <= '~' ? std::string(1, c) : fmt::format("\\x{:02X}", static_cast<unsigned char>(c));
  }
  return shown + (text.size() > longest ? "...'" : "'");
}

}  // namespace lightcone
