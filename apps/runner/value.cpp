#include "apps/runner/value.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "apps/common/console.hpp"
#include "core/formats/text.hpp"

namespace lightcone::app {
namespace {

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

Value::Integer integer_of(const BigInt& number) {
  if (!number.fits_slong_p()) return {number.get_str()};
  std::array<char, 20> digits;
  return {{digits.data(), std::to_chars(digits.begin(), digits.end(), number.get_si()).ptr}};
}

// The fewest digits that read back the same, with no exponent.
void append_real(std::string& out, double number) {
  std::array<char, 400> digits;
  out.append(digits.data(),
             std::to_chars(digits.begin(), digits.end(), number, std::chars_format::fixed).ptr);
}

// Puts the box's x, y, width and height between the five pieces of text.
void append_box(std::string& out, const Value::BoxFields& box,
                const std::array<std::string_view, 5>& pieces) {
  const auto* piece = pieces.begin();
  for (const Value::Integer& number : box) out.append(*piece++).append(number.digits);
  out += *piece;
}

template <class Items, class Append>
void append_joined(std::string& out, const Items& items, std::string_view separator, Append append) {
  for (const auto& item : items) {
    if (&item != &items.front()) out += separator;
    append(item);
  }
}

void append_json_text(std::string& out, const std::string& text) {
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; })) {
    out.append(1, '"').append(text) += '"';  // most text, for which the library is many times slower
    return;
  }
  out += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void append_csv_text(std::string& out, std::string_view text) {
  const bool quoted = std::ranges::any_of(
      text, [](char c) { return c == ',' || c == ';' || c == '"' || c == '\t' || c == '\r' || c == '\n'; });
  if (quoted) out += '"';
  // A spreadsheet would run these as formulas.
  if (const std::size_t first = text.find_first_not_of(" \t\r\n");
      first != text.npos && is_one_of(text[first], "=+-@")) {
    out += '\'';
  }
  for (const char c : text) {
    if (c == '"') out += c;
    out += c;
  }
  if (quoted) out += '"';
}

}  // namespace

Value::Value(const BigInt& number) : content(integer_of(number)) {}

Value::Value(const Box& box)
    : content(
          BoxFields{integer_of(box.x), integer_of(box.y), integer_of(box.width), integer_of(box.height)}) {}

void Value::append_json(std::string& out) const {
  std::visit(
      Overloaded{
          [&](std::monostate) { out += "null"; },
          [&](const Integer& number) { out += number.digits; },
          [&](double number) { std::isfinite(number) ? append_real(out, number) : Value().append_json(out); },
          [&](const std::string& text) { append_json_text(out, text); },
          [&](const BoxFields& box) {
            append_box(out, box, {R"({"x":)", R"(,"y":)", R"(,"width":)", R"(,"height":)", "}"});
          },
          [&](const List& list) {
            append_joined(out += '[', list, ",", [&](const Value& item) { item.append_json(out); });
            out += ']';
          },
          [&](const Object& object) {
            append_joined(out += '{', object, ",", [&](const Member& member) {
              append_json_text(out, member.name);
              member.value.append_json(out += ':');
            });
            out += '}';
          },
      },
      content);
}

void Value::append_csv(std::string& out) const {
  std::visit(Overloaded{
                 [&](std::monostate) {},
                 [&](const Integer& number) { out += number.digits; },
                 [&](double number) { append_real(out, number); },
                 [&](const std::string& text) { append_csv_text(out, text); },
                 [&](const BoxFields& box) {
                   append_box(out, box, {"", ",", ",", ",", ""});
                 },
                 [&](const auto& /*list or object*/) {
                   std::string json;
                   append_json(json);
                   append_csv_text(out, json);
                 },
             },
             content);
}

void Value::append_text(std::string& out) const {
  std::visit(Overloaded{
                 [&](std::monostate) { out += '-'; },
                 [&](const Integer& number) { out += number.digits; },
                 [&](double number) { append_real(out, number); },
                 [&](const std::string& text) { out += printable(text); },
                 [&](const BoxFields& box) {
                   append_box(out, box, {"(", ", ", ") ", " x ", ""});
                 },
                 [&](const List& list) {
                   append_joined(out, list, ", ", [&](const Value& item) { item.append_text(out); });
                 },
                 [&](const Object& object) {
                   append_joined(out, object, " ",
                                 [&](const Member& member) { member.value.append_text(out); });
                 },
             },
             content);
}

}  // namespace lightcone::app
