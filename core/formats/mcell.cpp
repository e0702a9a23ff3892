#include "core/formats/mcell.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/formats/run_decoder.hpp"
#include "core/formats/text.hpp"

namespace lightcone {
namespace {

// A "Rules table" is the neighbourhood (1 is Moore's), two switches, and then for each state its
// successor with 0 to 9 neighbours in state 1. Zeros at the end are left out.
constexpr std::string_view life_like_table = "1,0,0,";
constexpr std::string_view wireworld_table =
    "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3";
constexpr std::size_t entries_per_state = 10;

std::optional<std::string> translate_table(std::string_view table) {
  if (table == wireworld_table) return "WireWorld";
  if (!take_word(table, life_like_table)) return std::nullopt;
  std::string birth;
  std::string survival;
  for (std::size_t index = 0; !table.empty(); ++index) {
    const std::string_view next = take_until(table, ',');
    const std::size_t count = index % entries_per_state;
    if (next == "0" || count == 9) continue;
    if (next != "1" || index >= 2 * entries_per_state) return std::nullopt;
    (index < entries_per_state ? birth : survival) += static_cast<char>('0' + count);
  }
  return fmt::format("B{}/S{}", birth, survival);
}

// The digits are counts over all nine cells.
std::string translate_vote(std::string_view totals) {
  std::string birth;
  std::string survival;
  for (const char total : totals) {
    if (total != '9') birth += total;
    if (total != '0') survival += static_cast<char>(total - 1);
  }
  return fmt::format("B{}/S{}", birth, survival);
}

class MCellReader {
 public:
  explicit MCellReader(Draft& draft) : draft_(draft) {}

  Cells read() {
    draft_.for_each_row([this](std::string_view row) { add_line(trimmed(row)); }, Draft::Hashes::start_rows);
    if (!decoder_) throw InputError("no #L line of cells follows the header");
    Cells cells = decoder_->finish();
    const std::optional<Box> box = cells.bounding_box();
    if (!box || board_ == Point{}) return cells;
    // In the middle of the board, rounding as MCell and Golly do.
    const auto start = [](std::int64_t side, const BigInt& size) {
      return (side + 1 - size.get_si()) / 2 - side / 2;
    };
    return cells.moved(Point{start(board_.x, box->width), start(board_.y, box->height)});
  }

 private:
  void add_line(std::string_view line) {
    if (line.empty()) return;
    std::string_view value = line;
    if (!take_word(value, "#"))
      throw InputError(fmt::format("expected a line that starts with '#', not {}", excerpt(line)));
    const std::string keyword = lower_case(take_while(value, is_letter));
    value = trimmed(value);
    if (keyword == "l") return add_cells(value);
    if (keyword == "d" || keyword == "c" || keyword == "n" || keyword == "o") return draft_.add_comment(line);

    const std::array settings{"game", "rule", "golly", "board", "wrap"};
    if (std::ranges::find(settings, keyword) == settings.end()) return;  // colours, speed and the like
    if (decoder_) throw InputError("the rule and the board must come before the cells");
    if (keyword == "game") game_ = value;
    if (keyword == "golly") golly_rule_ = value;
    if (keyword == "rule") rule_ += value;  // a long one takes several lines
    if (keyword == "board") board_ = parse_board(value);
    if (keyword == "wrap") wraps_ = value != "0";
    if (keyword == "rule" || keyword == "golly") rule_line_ = draft_.input().line_number();
    if (rule_.size() > TextInput::sample_size) throw InputError("the rule is longer than 64 KiB");
  }

  static Point parse_board(std::string_view text) {
    std::string_view rest = text;
    const auto width = parse_number<std::int32_t>(take_integer(rest));
    const auto height = take_word(rest, "x") ? parse_number<std::int32_t>(trimmed(rest)) : std::nullopt;
    if (!width || !height || *width < 1 || *height < 1) {
      throw InputError(fmt::format("expected a board such as 300x200, not {}", excerpt(text)));
    }
    return {*width, *height};
  }

  void settle_rule() {
    if (draft_.rule_is_forced()) return;
    std::string rule = golly_rule_;
    try {
      if (rule.empty()) rule = translate_mcell_rule(game_, rule_);
    } catch (const InputError& error) {
      throw PlacedError(error.what(), rule_line_);
    }
    if (board_ != Point{}) rule += fmt::format(":{}{},{}", wraps_ ? 'T' : 'P', board_.x, board_.y);
    draft_.set_rule(rule, rule_line_);
  }

  void add_cells(std::string_view text) {
    if (!decoder_) {
      settle_rule();
      decoder_.emplace(RunDecoder::Alphabet::mcell, draft_.start_cells());
    }
    decoder_->decode(text);
    if (!text.empty() && text != "!")
      throw InputError(fmt::format("unexpected text among the cells: {}", excerpt(text)));
  }

  Draft& draft_;
  std::string game_;
  std::string rule_;
  std::string golly_rule_;
  std::int64_t rule_line_ = PlacedError::whole_file;
  Point board_;
  bool wraps_ = false;
  std::optional<RunDecoder> decoder_;
};

}  // namespace

std::string translate_mcell_rule(std::string_view game, std::string_view rule) {
  const std::string name = lower_case(game);
  if (name.empty() || name == "life") return std::string(rule.empty() ? "B3/S23" : rule);
  if (!rule.empty()) {
    // Golly took its notation for these two from MCell.
    if (name == "generations" || name == "larger than life") return std::string(rule);
    if (name == "vote for life" && has_only(rule, "0123456789")) return translate_vote(rule);
    if (const auto known = name == "rules table" ? translate_table(rule) : std::nullopt) return *known;
  }
  throw InputError(fmt::format("this rule of MCell's game {} is not supported", excerpt(game)));
}

Cells read_mcell(Draft& draft) { return MCellReader(draft).read(); }

}  // namespace lightcone
