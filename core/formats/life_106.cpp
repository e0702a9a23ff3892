#include "core/formats/life_106.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "core/formats/runs.hpp"
#include "core/formats/surroundings.hpp"
#include "core/formats/text.hpp"
#include "core/formats/text_output.hpp"

namespace lightcone {
namespace {

constexpr std::int64_t max_written_cells = std::int64_t{1} << 28;

bool is_punctuation(char c) { return is_separator(c) || c == '"'; }

// A whole number in any notation, such as NumPy's 2.300e+01, that a double holds exactly.
std::optional<std::int64_t> parse_whole_number(std::string_view text) {
  const std::optional<double> number = parse_number<double>(text);
  if (!number || !(std::abs(*number) < 0x1p53) || *number != std::floor(*number)) return std::nullopt;
  return static_cast<std::int64_t>(*number);
}

std::int64_t parse_coordinate(std::string_view text) {
  const std::optional<std::int64_t> value = parse_number<std::int64_t>(text);
  if (!value || *value < -max_offset || *value > max_offset) {
    throw InputError(fmt::format("the coordinate {} is beyond 2^60", excerpt(text)));
  }
  return *value;
}

std::optional<Point> parse_cell(std::string_view row) {
  if (const std::optional<IntegerPair> pair = split_pair(row))
    return Point{parse_coordinate(pair->x), parse_coordinate(pair->y)};
  // As spreadsheets and numerical programs save one. An empty first field belongs to a matrix.
  take_while(row, [](char c) { return is_blank(c) || c == '"'; });
  const auto take_field = [&] {
    const std::string_view field = take_while(row, std::not_fn(is_punctuation));
    take_while(row, is_punctuation);
    return parse_whole_number(field);
  };
  const std::optional<std::int64_t> x = take_field();
  const std::optional<std::int64_t> y = take_field();
  return x && y && row.empty() ? std::optional(Point{*x, *y}) : std::nullopt;
}

bool is_empty_row(std::string_view row) { return std::ranges::all_of(row, is_punctuation); }

}  // namespace

bool looks_like_coordinates(std::string_view sample) {
  std::array<int, 4> rows{};  // how often each of 0 0, 0 1, 1 0 and 1 1 has come
  while (!sample.empty()) {
    const std::string_view line = trimmed(before_closing_tag(take_until(sample, '\n')));
    if (is_empty_row(line) || is_note(line)) continue;
    const std::optional<Point> cell = parse_cell(line);
    if (!cell) break;
    if (!Rect{0, 0, 2, 2}.contains({cell->x, cell->y, 1, 1})) return true;
    ++rows[2 * cell->x + cell->y];
  }
  // A list of cells would not name one twice.
  if (std::ranges::max(rows) != 1) return false;
  throw InputError(
      "two columns of 0 and 1 could be coordinates or a matrix: "
      "put '#Life 1.06' above coordinates, or give a matrix a third column");
}

Cells read_life_106(Draft& draft) {
  Canvas canvas(draft.start_cells());
  draft.for_each_row([&](std::string_view row) {
    if (is_empty_row(row)) return;
    const std::optional<Point> cell = parse_cell(row);
    if (!cell) throw InputError(fmt::format("expected a cell's x and y, not {}", excerpt(row)));
    canvas.add_run(*cell, 1, 1);
  });
  return canvas.finish();
}

void write_life_106(const Pattern& pattern, const TextSink& sink) {
  const Box box = listable_box(pattern.cells, "Life 1.06");
  const Box reach = Box::of(Rect::between(-max_offset, -max_offset, max_offset + 1, max_offset + 1));
  if (pattern.cells.population() > max_written_cells || !reach.contains(box)) {
    throw InputError("the pattern is too large or too far out for Life 1.06: save it as .rle or .mc");
  }
  TextOutput output(sink);
  output.add_line("#Life 1.06");
  const Point corner{box.x.get_si(), box.y.get_si()};
  for_each_run(pattern.cells, box, [&](std::span<const Run> runs) {
    for (const Run& run : runs) {
      for (std::int64_t x = run.x; x < run.x + run.length; ++x) {
        std::array<char, 48> line;
        output.add({line.data(),
                    fmt::format_to(line.data(), FMT_COMPILE("{} {}\n"), corner.x + x, corner.y + run.y)});
      }
    }
  });
  output.flush();
}

}  // namespace lightcone
