#include <fmt/core.h>

#include "core/formats/rle.hpp"
#include "core/formats/run_decoder.hpp"
#include "core/formats/surroundings.hpp"
#include "core/formats/text.hpp"

namespace lightcone {
namespace {

struct Size {
  std::int64_t width = 0;
  std::int64_t height = 0;
};

// Takes "name =".
bool take_key(std::string_view& line, std::string_view name) {
  std::string_view rest = line;
  if (!take_word(rest, name) || !take_word(rest, "=")) return false;
  line = rest;
  return true;
}

std::int64_t take_side(std::string_view& line, std::string_view name) {
  const std::string_view before = line;
  const auto side = take_key(line, name) ? parse_number<std::int64_t>(take_integer(line)) : std::nullopt;
  if (!side || *side < 0 || *side > max_offset) {
    throw InputError(fmt::format("expected '{} =' and a size from 0 to 2^60, not {}", name, excerpt(before)));
  }
  take_while(line, is_separator);
  return *side;
}

// A rule may hold commas ("B3/S23:T30, 20") and blanks ("Day & Night"). It ends before a further
// key, or before the cells where a chat program has joined the lines.
std::string_view take_rule(std::string_view& line) {
  take_while(line, is_blank);
  std::string_view rule = line;
  if (const std::size_t key = line.find('='); key != std::string_view::npos) {
    rule = line.substr(0, line.rfind(',', key));
  } else if (has_any(line, "$!")) {
    rule = line.substr(0, line.find_first_of(" \t"));
  }
  line.remove_prefix(rule.size());
  return rule.substr(0, rule.find_last_not_of(" \t,;") + 1);
}

Size read_header(Draft& draft) {
  std::string_view text = draft.input().sample();
  std::string_view line = before_closing_tag(take_until(text, '\n'));
  const Size size{take_side(line, "x"), take_side(line, "y")};
  for (;; take_while(line, is_separator)) {
    if (take_key(line, "rule")) {
      if (const std::string_view rule = take_rule(line); !rule.empty()) draft.set_rule(rule);
      continue;
    }
    // Other programs add keys of their own, such as "h = 0" or "color = red".
    std::string_view rest = line;
    if (take_while(rest, is_letter).empty() || !take_word(rest, "=")) break;
    take_until(rest, ',');
    line = rest;
  }
  draft.input().skip_to(line.data());
  return size;
}

// B is state 2 beside '.' and 'A', but a dead cell beside 'O'.
RunDecoder::Alphabet alphabet_of(std::string_view sample, int states) {
  bool upper_case = false;
  while (states == 2 && !sample.empty()) {
    const std::string_view line = trimmed(take_until(sample, '\n'));
    if (line.starts_with('#')) continue;
    const std::string_view cells = before_closing_tag(line.substr(0, line.find('!')));
    if (has_any(cells, "Abo")) return RunDecoder::Alphabet::rle;
    upper_case = upper_case || has_any(cells, "BO");
    if (cells.size() != line.size()) break;
  }
  return upper_case ? RunDecoder::Alphabet::upper_case_rle : RunDecoder::Alphabet::rle;
}

void read_cells(Draft& draft, RunDecoder& decoder) {
  TextInput& input = draft.input();
  while (!input.at_end()) {
    std::string_view text = input.ahead();
    try {
      decoder.decode(text);
    } catch (const InputError&) {
      input.skip_to(text.data());
      throw;
    }
    input.skip_to(text.data());
    if (text.empty()) continue;
    if (text.front() == '!') return;
    const std::string_view rest = input.line();
    if (starts_with_closing_tag(rest)) return;
    if (!rest.starts_with('#'))
      throw InputError(fmt::format("unexpected text among the cells: {}", excerpt(rest)));
    draft.add_comment(rest);
    input.skip_line();
  }
}

// Whether the next line with text starts so. It may be cells, of any length.
bool next_line_starts(TextInput& input, std::string_view start) {
  input.skip_blank_lines();
  std::string_view text = input.sample();
  take_while(text, is_blank);
  return text.starts_with(start);
}

// Some programs put their notes below the header.
void read_notes(Draft& draft) {
  for (TextInput& input = draft.input(); next_line_starts(input, "#"); input.skip_line())
    draft.take_note(trimmed(input.line()));
}

// Golly also shows comments that follow the '!'.
void read_closing_comments(Draft& draft) {
  TextInput& input = draft.input();
  for (input.skip_line(); next_line_starts(input, "#C") && !next_line_starts(input, "#CXRLE");
       input.skip_line()) {
    draft.add_comment(trimmed(input.line()));
  }
}

// As in Golly, a size that says nothing or does not fit stands for the whole grid.
Size size_for_placing(const Size& size, const Topology& grid) {
  const auto fits = [](std::int64_t side, std::int64_t room) {
    return side > 0 && (room == 0 || side <= room);
  };
  return fits(size.width, grid.width) && fits(size.height, grid.height) ? size
                                                                        : Size{grid.width, grid.height};
}

}  // namespace

bool is_rle_header(std::string_view line) {
  return take_key(line, "x") && line.find('=') != std::string_view::npos;
}

bool looks_like_rle(std::string_view line) {
  const std::string_view cells = line.substr(0, line.find('!'));
  if (has_only(cells, "0123456789boBOx.A$ \t"))
    return has_any(cells, "boBOxA$") || (has_any(cells, ".") && cells != line);
  // The letters of many states also spell words, but not beside these.
  return has_only(cells, "0123456789.$boABCDEFGHIJKLMNOPQRSTUVWXpqrstuvwxy") &&
         (has_any(cells, "$") || (has_any(cells, ".") && !has_any(cells, "bo")));
}

Cells read_rle(Draft& draft) {
  std::string_view sample = draft.input().sample();
  const bool has_header = is_rle_header(take_until(sample, '\n'));
  const Size header = has_header ? read_header(draft) : Size{};

  read_notes(draft);
  if (header.width > 0 && header.height > 0 && draft.input().at_end()) {
    throw InputError("no cells follow the header: the file may be cut short");
  }

  const CellLimits limits = draft.start_cells();
  RunDecoder decoder(alphabet_of(draft.input().sample(), limits.states), limits);
  read_cells(draft, decoder);
  const Cells cells = decoder.finish();
  read_closing_comments(draft);
  const Size size =
      has_header ? size_for_placing(header, draft.rule().topology) : Size{decoder.width(), decoder.height()};
  return draft.placed(cells, size.width, size.height);
}

}  // namespace lightcone
