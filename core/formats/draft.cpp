#include "core/formats/draft.hpp"

#include <fmt/core.h>

#include "core/base/memory.hpp"
#include "core/formats/comments.hpp"
#include "core/formats/surroundings.hpp"
#include "core/formats/text.hpp"

namespace lightcone {
namespace {

constexpr std::size_t max_comment_bytes = std::size_t{16} << 20;
constexpr std::size_t max_rule_length = 1000;

BigPoint to_point(const IntegerPair& pair) { return {parse_big_integer(pair.x), parse_big_integer(pair.y)}; }

bool is_count(std::string_view text) { return !text.empty() && has_only(text, "0123456789"); }

}  // namespace

Draft::Draft(TextInput& input, const ReadOptions& options, std::optional<Rule> forced_rule)
    : input_(input), options_(options), rule_forced_(forced_rule.has_value()) {
  if (forced_rule) pattern_.rule = *std::move(forced_rule);
}

void Draft::take_note(std::string_view line) {
  std::string_view rest = line;
  if (take_word(rest, "#cxrle")) return take_extended_rle(rest);
  const bool lettered = line.size() >= 2 && line[0] == '#' && (line.size() == 2 || !is_letter(line[2]));
  if (lettered && take_setting(to_lower(line[1]), trimmed(line.substr(2)))) return;
  add_comment(line);
}

// #R is a position in RLE and a rule elsewhere. No rule is two integers, so the value tells which.
bool Draft::take_setting(char letter, std::string_view value) {
  const std::optional<IntegerPair> pair = split_pair(value);
  if ((letter == 'p' || letter == 'r') && pair) {
    position_ = to_point(*pair);
  } else if (letter == 'p' && !is_prose(value)) {
    if (!value.empty())
      throw InputError(fmt::format("expected a position such as '#P -3 5', not {}", excerpt(value)));
  } else if (letter == 'r' && !value.empty()) {
    set_rule(value);
  } else if (letter == 'g' && !value.empty() && !is_prose(value)) {
    if (!is_count(value)) throw InputError(fmt::format("the generation {} is not a count", excerpt(value)));
    pattern_.generation = parse_big_integer(value);
  } else {
    return letter == 'n' && value.empty();  // Life 1.05's "normal rules"
  }
  return true;
}

void Draft::take_extended_rle(std::string_view settings) {
  while (!trimmed(settings).empty()) {
    const std::string_view setting = trimmed(settings);
    const auto require = [setting](bool holds) {
      if (!holds)
        throw InputError(fmt::format("expected 'Pos=X,Y' or 'Gen=N' after #CXRLE, not {}", excerpt(setting)));
    };
    if (take_word(settings, "pos")) {
      require(take_word(settings, "="));
      const std::string_view x = take_integer(settings);
      require(!x.empty() && take_word(settings, ","));
      const std::string_view y = take_integer(settings);
      require(!y.empty());
      position_ = to_point({x, y});
    } else if (take_word(settings, "gen")) {
      require(take_word(settings, "="));
      const std::string_view count = take_integer(settings);
      require(is_count(count));
      pattern_.generation = parse_big_integer(count);
    } else {
      settings = setting;
      take_while(settings, [](char c) { return !is_blank(c); });  // another program's keyword
    }
    require(settings.empty() || is_blank(settings.front()));
  }
}

void Draft::add_comment(std::string_view line) {
  comment_bytes_ += line.size() + sizeof(std::string);
  if (comment_bytes_ > max_comment_bytes) throw InputError("the comments take more than 16 MiB");
  pattern_.comments.push_back(Comment::parse(line).as_rle());
}

void Draft::set_rule(std::string_view text, std::int64_t line) {
  if (rule_forced_) return;
  if (cells_started_) throw InputError("the rule must come before the cells");
  if (text.size() > max_rule_length) throw InputError("the rule is longer than 1,000 characters");
  rule_text_ = text;
  rule_line_ = line;
}

CellLimits Draft::start_cells() {
  cells_started_ = true;
  try {
    if (!rule_text_.empty()) pattern_.rule = resolve_rule(std::exchange(rule_text_, {}), options_);
  } catch (const InputError& error) {
    throw PlacedError(error.what(), rule_line_);
  }
  return {rule().states(), rule().planes(), options_.memory != 0 ? options_.memory : default_memory_budget()};
}

void Draft::for_each_row(const std::function<void(std::string_view)>& visit, Hashes hashes) {
  std::optional<PlacedError> remark;  // a mistake, unless all the cells are above it
  bool any_cells = false;
  for (; !input_.at_end(); input_.skip_line()) {
    const std::string_view line = input_.line();
    if (line.empty()) {
      if (!remark) visit(line);
      continue;
    }
    const std::string_view row = before_closing_tag(line);
    const std::string_view content = trimmed(row);
    const bool hash_row = hashes == Hashes::start_rows && content.starts_with('#');
    if (!hash_row && is_note(content)) {
      take_note(trimmed(line));
      continue;
    }
    if (!hash_row && is_remark(content)) {
      if (!remark)
        remark.emplace(fmt::format("unexpected text among the cells: {}", excerpt(content)),
                       input_.line_number());
      if (!any_cells) throw PlacedError(*remark);
    } else if (!remark) {
      visit(row);
      any_cells = any_cells || !content.empty();
    } else if (!content.empty()) {
      throw PlacedError(*remark);
    }
    if (row.size() != line.size()) return;
  }
}

Cells Draft::placed(const Cells& cells, std::int64_t width, std::int64_t height) {
  return cells.moved(take_position().value_or(default_position(rule().topology, width, height)));
}

Pattern Draft::finish(Cells cells) {
  input_.skip_rest();
  pattern_.cells = std::move(cells);
  try {
    require_within_grid(pattern_);
  } catch (const InputError& error) {
    throw PlacedError(error.what());
  }
  return std::move(pattern_);
}

}  // namespace lightcone
