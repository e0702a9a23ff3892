#include "core/formats/life_106.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <set>

#include "core/formats/runs.hpp"
#include "core/formats/surroundings.hpp"
#include "core/formats/text.hpp"
#include "core/formats/text_output.hpp"

namespace lightcone {
namespace {

constexpr std::int64_t max_written_cells = std::int64_t{1} << 28;

std::int64_t parse_coordinate(std::string_view text) {
  const std::optional<std::int64_t> value = parse_number<std::int64_t>(text);
  if (!value || *value < -max_offset || *value > max_offset) {
    throw InputError(fmt::format("the coordinate {} is beyond 2^60", excerpt(text)));
  }
  return *value;
}

}  // namespace

bool looks_like_coordinates(std::string_view sample) {
  std::multiset<std::pair<std::string_view, std::string_view>> rows;
  while (!sample.empty()) {
    const std::string_view line = trimmed(before_closing_tag(take_until(sample, '\n')));
    if (line.empty() || is_note(line)) continue;
    const std::optional<IntegerPair> pair = split_pair(line);
    if (!pair) break;
    const auto is_cell = [](std::string_view number) { return number == "0" || number == "1"; };
    if (!is_cell(pair->x) || !is_cell(pair->y)) return true;
    rows.emplace(pair->x, pair->y);
  }
  // A list of cells would not name one twice.
  if (rows.empty() || std::adjacent_find(rows.begin(), rows.end()) != rows.end()) return false;
  throw InputError(
      "two columns of 0 and 1 could be coordinates or a matrix: put '#Life 1.06' above coordinates, or give "
      "a "
      "matrix a third column");
}

Cells read_life_106(Draft& draft) {
  Canvas canvas(draft.start_cells());
  draft.for_each_row([&](std::string_view row) {
    if (has_only(row, " \t,;")) return;
    const std::optional<IntegerPair> pair = split_pair(row);
    if (!pair) throw InputError(fmt::format("expected a cell's x and y, not {}", excerpt(row)));
    canvas.add_run({parse_coordinate(pair->x), parse_coordinate(pair->y)}, 1, 1);
  });
  return canvas.finish();
}

void write_life_106(const Pattern& pattern, const TextSink& sink) {
  const Box box = listable_box(pattern.cells, "Life 1.06");
  if (pattern.cells.population() > max_written_cells ||
      !Rect{}.grown(max_offset).contains(box.seen_from({})) || abs(box.x) > max_offset ||
      abs(box.y) > max_offset) {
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
