#include "apps/viewer/clipboard.hpp"

#include <fmt/core.h>

#include "core/formats/pattern_file.hpp"
#include "core/pattern/edit.hpp"
#include "lightcone/error.hpp"

namespace lightcone {

std::string text_to_copy(const Cells& cells, const Rule& rule) {
  // SDL hands X11 the text in one request, and one of 16 MiB ends the program.
  constexpr std::size_t most_bytes = std::size_t{15} << 20;
  const std::optional<Box> box = cells.bounding_box();
  if (!box) throw InputError("there are no cells to copy");
  const BigPoint usual_place = default_position(rule.topology, box->width.get_si(), box->height.get_si());
  std::string text;
  write_pattern({cells.moved(usual_place - box->corner()), rule}, Format::rle, [&](std::string_view piece) {
    text += piece;
    if (text.size() > most_bytes) throw InputError("that is too much for the clipboard; save it to a file");
  });
  return text;
}

Cells cells_to_paste(const Pattern& pattern, const Rule& rule) {
  Cells cells = cells_for_rule(pattern, rule);
  if (pattern.rule.family() != Rule::Family::history && cells.population() != pattern.cells.population()) {
    throw InputError(
        fmt::format("the clipboard's pattern has states that {} lacks; File > Open clipboard runs it in {}",
                    rule.name(), pattern.rule.name()));
  }
  if (cells.empty()) throw InputError("the clipboard's pattern has no cells");
  return cells;
}

}  // namespace lightcone
