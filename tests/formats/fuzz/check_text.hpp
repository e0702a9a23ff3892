#pragma once

#include <optional>
#include <stdexcept>

#include "core/formats/pattern_file.hpp"
#include "lightcone/error.hpp"

namespace lightcone::test {

// What holds for any bytes at all: they are refused with an InputError, or give a pattern that
// survives being written and read. Says which, and throws otherwise.
inline bool check_text(std::string_view text) {
  std::optional<Pattern> pattern;
  std::string macrocell;
  try {
    pattern = parse_pattern(text, "text", {.memory = 1 << 20});
    macrocell = pattern_text(*pattern, Format::macrocell);
  } catch (const InputError&) {
    return false;
  }
  const Pattern back = parse_pattern(macrocell, "macrocell");
  const std::optional<Box> box = pattern->cells.bounding_box();
  bool same = back.rule == pattern->rule && back.generation == pattern->generation &&
              back.cells.bounding_box() == box && back.cells.population() == pattern->cells.population();
  if (pattern->cells.population() < 10'000 && (!box || box->width + box->height < coordinate_limit / 2)) {
    const std::string rle = pattern_text(back);
    same = same && pattern_text(parse_pattern(rle, "RLE")) == rle &&
           pattern_text({pattern->cells, back.rule, back.generation, back.comments}) == rle;
  }
  if (!same) throw std::logic_error("the pattern changed on being written and read");
  return true;
}

}  // namespace lightcone::test
