#include "core/formats/recognise.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/formats/apgcode.hpp"
#include "core/formats/life_106.hpp"
#include "core/formats/macrocell.hpp"
#include "core/formats/matrix.hpp"
#include "core/formats/mcell.hpp"
#include "core/formats/plaintext.hpp"
#include "core/formats/rle.hpp"
#include "core/formats/surroundings.hpp"
#include "core/formats/text.hpp"

namespace lightcone {
namespace {

// Above cells with no header. With more, any document that has a row of dots would be a pattern.
constexpr int max_title_lines = 5;
constexpr int max_opening_tags = 20;

bool starts_with_word(std::string_view line, std::string_view word) { return take_word(line, word); }

void refuse_binary(std::string_view sample) {
  if (!has_any(sample, {"\0", 1})) return;
  if (sample.starts_with("PK")) throw PlacedError("this is a zip archive, not a pattern: unpack it first");
  throw PlacedError("this is binary data, not a pattern");
}

void refuse_web_page(std::string_view line) {
  for (const std::string_view tag : {"<!doctype", "<html", "<head", "<body", "<?xml"}) {
    if (starts_with_word(line, tag))
      throw PlacedError("this is a web page, not a pattern: save the raw file instead");
  }
}

bool is_life_header(std::string_view line) { return take_word(line, "#life") && take_word(line, "1.0"); }

Reader reader_for_header(std::string_view line) {
  if (is_rle_header(line)) return read_rle;
  if (starts_with_word(line, "[m2]")) return read_macrocell;
  if (starts_with_word(line, "#mcell")) return read_mcell;
  return nullptr;
}

// Whatever stands above a header is a title, even where it could be cells.
bool header_follows(std::string_view sample) {
  while (!sample.empty()) {
    std::string_view line = trimmed(take_until(sample, '\n'));
    take_opening_tag(line);
    if (reader_for_header(line) != nullptr || is_life_header(line)) return true;
    if (!is_note(line) && looks_like_rle(line) && has_any(line, "!")) return false;
  }
  return false;
}

Cells read_apgcode(Draft& draft) {
  draft.start_cells();
  TextInput& input = draft.input();
  const Cells cells = decode_apgcode(trimmed(before_closing_tag(input.line())), draft.rule().planes());
  input.skip_line();
  input.skip_blank_lines();
  if (looks_like_apgcode(trimmed(input.line())))
    throw InputError("a file holds one pattern, and this is a second apgcode");
  const Box box = cells.bounding_box().value_or(Box{});
  return draft.placed(cells, box.width.get_si(), box.height.get_si());
}

Reader reader_for_cells(std::string_view line, std::string_view sample, bool life_header) {
  if (life_header && split_pair(line)) return read_life_106;
  if (looks_like_picture(line)) return life_header ? read_life_105 : read_plaintext;
  if (looks_like_apgcode(line)) return read_apgcode;
  if (looks_like_rle(line)) return read_rle;
  if (looks_like_coordinates(sample)) return read_life_106;
  return find_matrix(line) == 0 ? read_matrix : nullptr;
}

Cells read_nothing(Draft& draft) {
  draft.start_cells();
  return {};
}

}  // namespace

Reader recognise(Draft& draft) {
  TextInput& input = draft.input();
  if (input.at_end()) throw PlacedError("the file is empty");
  refuse_binary(input.sample());

  bool life_header = false;
  bool header_below = false;
  bool below_hashes = false;
  int titles = 0;
  int tags = 0;
  for (input.skip_blank_lines(); !input.at_end(); input.skip_blank_lines()) {
    // Cells may be one line of any length, so this is at most its start.
    const std::string_view sample = input.sample();
    std::string_view line = trimmed(sample.substr(0, sample.find('\n')));
    if (!is_note(line) && tags < max_opening_tags && take_opening_tag(line)) {
      ++tags;
      input.skip_to(line.data());
      continue;
    }
    if (const Reader reader = reader_for_header(line)) return reader;
    refuse_web_page(line);

    // Once for a stretch of such lines, since the test reads the whole sample.
    const bool starts_hashes = !std::exchange(below_hashes, has_only(line, "#. \t")) && below_hashes;
    if (is_life_header(line)) {
      life_header = true;
      header_below = false;
    } else if (starts_hashes && is_drawn_with_hashes(sample)) {
      return read_plaintext;
    } else if (is_note(line) && !starts_with_word(line, "#2a(")) {
      draft.take_note(trimmed(input.line()));
    } else if (starts_with_closing_tag(line)) {
      break;
    } else if (header_below || (!life_header && header_follows(sample))) {
      header_below = true;
      draft.add_comment(line);
    } else {
      line = trimmed(before_closing_tag(line));
      if (const Reader reader = reader_for_cells(line, sample, life_header)) return reader;
      if (const std::size_t start = find_matrix(line); start != std::string_view::npos) {
        input.skip_to(line.data() + start);
        return read_matrix;
      }
      if (!is_title(line))
        throw InputError(fmt::format("this is no pattern format that is known: {}", excerpt(line)));
      if (++titles > max_title_lines) throw PlacedError("this is text, with no pattern in a known format");
      draft.add_comment(line);
    }
    input.skip_line();
  }
  if (life_header && titles == 0) return read_nothing;
  throw PlacedError("there is no pattern here: no header and no cells");
}

}  // namespace lightcone
