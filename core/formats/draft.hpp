#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "core/formats/canvas.hpp"
#include "core/formats/pattern_file.hpp"
#include "core/formats/text_input.hpp"

namespace lightcone {

// A pattern while it is being read: the text, and what that has said so far. The readers of all
// formats work on one, so comments, rules and positions mean the same in each. They throw an
// InputError with the cause alone, and leave the cursor on the guilty line.
class Draft {
 public:
  Draft(TextInput& input, const ReadOptions& options, std::optional<Rule> forced_rule);

  TextInput& input() { return input_; }

  // Takes a line that starts with '#' or '!': a position, a rule, a generation or a comment.
  void take_note(std::string_view line);
  void add_comment(std::string_view line);

  // The last one before the cells counts.
  void set_rule(std::string_view text) { set_rule(text, input_.line_number()); }
  void set_rule(std::string_view text, std::int64_t line);
  bool rule_is_forced() const { return rule_forced_; }

  // Call it where the cells start: the rule is settled from then on.
  CellLimits start_cells();
  const Rule& rule() const { return pattern_.rule; }

  // Where the file last said that cells start, if it has since the last call.
  std::optional<BigPoint> take_position() { return std::exchange(position_, std::nullopt); }

  // Calls `visit` with each line of cells from the cursor on, blank ones too. Notes, a closing
  // tag and remarks below the cells are dealt with here.
  enum class Hashes { start_notes, start_rows };
  void for_each_row(const std::function<void(std::string_view)>& visit, Hashes hashes = Hashes::start_notes);

  // Moves cells that start at (0, 0) to the file's position, or else to where a pattern of this
  // size belongs.
  Cells placed(const Cells& cells, std::int64_t width, std::int64_t height);

  Pattern finish(Cells cells);

 private:
  void take_extended_rle(std::string_view settings);
  bool take_setting(char letter, std::string_view value);

  TextInput& input_;
  const ReadOptions& options_;
  Pattern pattern_;
  std::optional<BigPoint> position_;
  std::string rule_text_;
  std::int64_t rule_line_ = 0;
  std::size_t comment_bytes_ = 0;
  bool rule_forced_;
  bool cells_started_ = false;
};

}  // namespace lightcone
