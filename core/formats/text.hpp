#pragma once

// Small tools for ASCII text, whatever the locale.

#include <charconv>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/big_int.hpp"

namespace lightcone {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_separator(char c) { return is_blank(c) || c == ',' || c == ';'; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }
constexpr bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

constexpr bool has_only(std::string_view text, std::string_view set) {
  return text.find_first_not_of(set) == std::string_view::npos;
}
constexpr bool has_any(std::string_view text, std::string_view set) {
  return text.find_first_of(set) != std::string_view::npos;
}

constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string lower_case(std::string_view text);

// The `take` functions remove what they find from the front of `text`.
template <class Test>
constexpr std::string_view take_while(std::string_view& text, Test test) {
  std::size_t length = 0;
  while (length < text.size() && test(text[length])) ++length;
  const std::string_view taken = text.substr(0, length);
  text.remove_prefix(length);
  return taken;
}

// Skips blanks, then takes `word`, which is given in lower case and found in any.
bool take_word(std::string_view& text, std::string_view word);

// Skips blanks, then takes a sign, if any, and digits. Empty where there are no digits.
std::string_view take_integer(std::string_view& text);

// Up to the next `separator`, which is dropped, or to the end.
std::string_view take_until(std::string_view& text, char separator);

// The whole of `text` as an integer or a floating-point number.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

// Positions and generations in files have at most this many digits.
inline constexpr std::size_t max_digits = 2000;

// Takes what `take_integer` gives. Throws an InputError past `max_digits`.
BigInt parse_big_integer(std::string_view text);

// Two integers, such as "3 -4", "3,-4" or "(3, -4)".
struct IntegerPair {
  std::string_view x;
  std::string_view y;
};
std::optional<IntegerPair> split_pair(std::string_view text);

// The start of `text` in quotation marks, in printable ASCII, for a message.
std::string excerpt(std::string_view text);

}  // namespace lightcone
