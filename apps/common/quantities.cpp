#include "apps/common/quantities.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "core/base/geometry.hpp"
#include "core/formats/text.hpp"
#include "lightcone/error.hpp"

namespace lightcone::app {
namespace {

constexpr unsigned long max_decimal_exponent = 1000;

[[noreturn]] void refuse(std::string_view text, std::string_view expected) {
  throw UsageError(fmt::format("expected {}, not {}", expected, excerpt(text)));
}

BigInt power(const BigInt& base, unsigned long exponent) {
  BigInt result;
  mpz_pow_ui(result.get_mpz_t(), base.get_mpz_t(), exponent);
  return result;
}

// Digits, which commas or underscores may part into threes.
std::string take_digits(std::string_view& text) {
  std::string digits(take_while(text, is_digit));
  const bool groupable = !digits.empty() && digits.size() <= 3;
  while (groupable && (text.starts_with(',') || text.starts_with('_'))) {
    std::string_view rest = text.substr(1);
    const std::string_view group = take_while(rest, is_digit);
    if (group.size() != 3) break;
    digits += group;
    text = rest;
  }
  return digits;
}

// Empty where the text is no whole number. One that is far too large comes back as merely too large.
std::optional<BigInt> evaluate(std::string_view text, const BigInt& too_large) {
  const std::string whole = take_digits(text);
  if (whole.empty()) return std::nullopt;
  if (text.empty()) return BigInt(whole, 10);

  const bool is_power = take_word(text, "^") || take_word(text, "**");
  const std::string decimals(!is_power && take_word(text, ".") ? take_while(text, is_digit) : "");
  if (!is_power && !take_word(text, "e")) return std::nullopt;
  const auto exponent = parse_number<std::uint32_t>(text);
  if (!exponent) return std::nullopt;
  const BigInt digits(whole + decimals, 10);
  const BigInt base = is_power ? digits : 10;
  if ((mpz_sizeinbase(base.get_mpz_t(), 2) - 1) * *exponent > 8 * max_decimal_exponent) return too_large;
  if (is_power) return power(base, *exponent);
  const BigInt scaled = digits * power(base, *exponent);
  const BigInt divisor = power(base, decimals.size());
  if (scaled % divisor != 0) return std::nullopt;
  return scaled / divisor;
}

struct Unit {
  std::string_view name;
  double size;
};

// Takes a number and the unit after it.
std::optional<double> take_amount(std::string_view& text, std::span<const Unit> units) {
  take_while(text, is_blank);
  const auto number =
      parse_number<double>(take_while(text, [](char c) { return is_digit(c) || is_one_of(c, ".eE"); }));
  take_while(text, is_blank);
  const std::string name = lower_case(take_while(text, [](char c) { return is_letter(c) || c == '%'; }));
  const auto unit = std::ranges::find(units, name, &Unit::name);
  if (!number || unit == units.end()) return std::nullopt;
  return *number * unit->size;
}

}  // namespace

BigInt max_count() { return power(10, max_decimal_exponent); }

BigInt parse_count(std::string_view text) {
  const BigInt most = max_count();
  const std::optional<BigInt> count = evaluate(trimmed(text), most + 1);
  if (!count) refuse(text, "a whole number such as 1000, 1e6 or 2^80");
  if (*count > most) refuse(text, "a number up to 1e1000");
  return *count;
}

std::int64_t parse_integer(std::string_view text, std::int64_t least, std::int64_t most) {
  std::string_view magnitude = text;
  const bool negative = take_word(magnitude, "-");
  const BigInt value = parse_count(magnitude) * (negative ? -1 : 1);
  if (value < least || value > most) refuse(text, fmt::format("a number from {} to {}", least, most));
  return value.get_si();
}

std::uint64_t parse_seed(std::string_view text) {
  const BigInt seed = parse_count(text);
  if (!seed.fits_ulong_p()) refuse(text, "a number below 2^64");
  return seed.get_ui();
}

double parse_fraction(std::string_view text) {
  const bool percent = text.ends_with('%');
  const auto number = parse_number<double>(trimmed(text.substr(0, text.size() - (percent ? 1 : 0))));
  const double fraction = number.value_or(-1) / (percent ? 100 : 1);
  if (!(fraction >= 0 && fraction <= 1)) refuse(text, "a share from 0 to 1, such as 0.35 or 35%");
  return fraction;
}

std::chrono::nanoseconds parse_duration(std::string_view text) {
  static constexpr std::array<Unit, 8> units{
      {{"", 1}, {"ms", 1e-3}, {"s", 1}, {"sec", 1}, {"m", 60}, {"min", 60}, {"h", 3600}, {"d", 86400}}};
  constexpr double century = 100 * 365.25 * 86400;
  double seconds = 0;
  std::string_view rest = trimmed(text);
  do {
    // In "1h30" the 30 could be minutes or seconds.
    const auto part = take_amount(rest, std::span(units).subspan(seconds == 0 ? 0 : 1));
    if (!part) refuse(text, "a time such as 30s, 500ms, 2m or 1h30m");
    seconds += *part;
  } while (!rest.empty());
  if (seconds <= 0 || seconds > century) refuse(text, "a time above 0 and within 100 years");
  return std::chrono::round<std::chrono::nanoseconds>(std::chrono::duration<double>(seconds));
}

std::uint64_t parse_bytes(std::string_view text) {
  static constexpr std::array<Unit, 5> units{
      {{"", 1}, {"k", 0x1p10}, {"m", 0x1p20}, {"g", 0x1p30}, {"t", 0x1p40}}};
  const std::string lower = lower_case(trimmed(text));
  std::string_view rest = lower;
  rest.remove_suffix(rest.ends_with("ib") ? 2 : rest.ends_with('b') ? 1 : 0);
  const auto bytes = take_amount(rest, units);
  if (!bytes || !rest.empty() || *bytes < 0x1p20 || *bytes > 0x1p60)
    refuse(text, "a size from 1M up, such as 512M or 4G");
  return static_cast<std::uint64_t>(*bytes);
}

Dimensions parse_dimensions(std::string_view text) {
  const std::string lower = lower_case(text);
  const std::size_t cross = lower.find('x');
  try {
    const std::int64_t width = parse_integer(lower.substr(0, cross), 1, coordinate_limit);
    return {width,
            cross == std::string::npos ? width : parse_integer(lower.substr(cross + 1), 1, coordinate_limit)};
  } catch (const UsageError&) {
    refuse(text, "a width and a height such as 640x480");
  }
}

}  // namespace lightcone::app
