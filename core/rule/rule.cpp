#include "core/rule/rule.hpp"

#include <fmt/core.h>

#include <array>
#include <cctype>
#include <optional>
#include <utility>

#include "core/base/error.hpp"

namespace lightcone {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 4> named_rules{{
    {"life", "b3s23"},
    {"highlife", "b36s23"},
    {"seeds", "b2s"},
    {"day&night", "b3678s34678"},
}};

std::string without_case_and_spaces(std::string_view text) {
  std::string plain;
  for (const unsigned char letter : text) {
    if (std::isspace(letter) == 0) plain += static_cast<char>(std::tolower(letter));
  }
  return plain;
}

std::uint16_t take_digits(std::string_view& text) {
  unsigned mask = 0;
  for (; !text.empty() && text.front() >= '0' && text.front() <= '8'; text.remove_prefix(1)) {
    mask |= 1U << (text.front() - '0');
  }
  return static_cast<std::uint16_t>(mask);
}

bool take(std::string_view& text, char letter) {
  if (!text.starts_with(letter)) return false;
  text.remove_prefix(1);
  return true;
}

std::optional<BirthSurvival> parse_counts(std::string_view text) {
  const bool birth_first = take(text, 'b');
  const bool lettered = birth_first || take(text, 's');
  const std::uint16_t first = take_digits(text);
  const bool separated = take(text, '/') || take(text, '_');
  if (lettered ? !take(text, birth_first ? 's' : 'b') : !separated) return std::nullopt;
  const std::uint16_t second = take_digits(text);
  if (!text.empty()) return std::nullopt;
  return birth_first ? BirthSurvival{first, second} : BirthSurvival{second, first};
}

std::string digits_of(std::uint16_t mask) {
  std::string digits;
  for (int count = 0; count <= 8; ++count) {
    if (((mask >> count) & 1) != 0) digits += static_cast<char>('0' + count);
  }
  return digits;
}

}  // namespace

Rule Rule::parse(std::string_view text) {
  const std::string plain = without_case_and_spaces(text);
  const std::size_t colon = plain.find(':');
  std::string_view spelling = std::string_view(plain).substr(0, colon);
  for (const auto& [name, counts] : named_rules) {
    if (spelling == name) spelling = counts;
  }
  const std::optional<BirthSurvival> counts = parse_counts(spelling);
  if (!counts) throw InputError(fmt::format("unknown rule '{}': expected one such as B3/S23", text));
  if (counts->next(false, 0)) throw InputError(fmt::format("rule '{}': B0 is not supported", text));
  return {*counts, colon == std::string::npos ? Topology{} : Topology::parse(plain.substr(colon + 1))};
}

std::string Rule::name() const {
  return fmt::format("B{}/S{}{}", digits_of(counts.birth), digits_of(counts.survival), topology.suffix());
}

}  // namespace lightcone
