#include "core/formats/matrix.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/formats/text.hpp"

namespace lightcone {
namespace {

constexpr std::string_view matrix_letters = "0123456789.eE+- \t,;'\"()[]{}";
constexpr std::string_view openers = "([{";
constexpr std::string_view closers = ")]}";

constexpr bool is_number_letter(char c) {
  return is_digit(c) || c == '.' || c == '+' || c == '-' || to_lower(c) == 'e';
}

class MatrixReader {
 public:
  explicit MatrixReader(Draft& draft) : draft_(draft), canvas_(draft.start_cells()) {}

  Cells read() {
    draft_.for_each_row([this](std::string_view line) { add_line(line); });
    if (depth_ != 0) throw InputError("a bracket is not closed: the file may be cut short");
    return draft_.placed(canvas_.finish(), width_, at_.y);
  }

 private:
  void add_line(std::string_view line) {
    line = line.substr(0, line.find_last_not_of(' ') + 1);
    // A tab parts a spreadsheet's fields, but is only a blank among other separators.
    const bool tabs_part_fields = depth_ == 0 && !has_any(line, " ,;([{");
    while (!line.empty()) {
      const char c = line.front();
      if (is_number_letter(c)) {
        add_number(take_while(line, is_number_letter));
        continue;
      }
      if (c == ';' && depth_ != 0) {
        end_row();
      } else if (c == ',' || c == ';' || (c == '\t' && tabs_part_fields)) {
        end_field();
      } else if (is_one_of(c, openers)) {
        ++depth_;
      } else if (is_one_of(c, closers)) {
        depth_ = std::max(depth_ - 1, 0);  // the code round the matrix may close its own
        end_row();
      } else if (!is_blank(c) && c != '"' && c != '\'') {
        throw InputError(fmt::format("expected a number for a cell, not {}", excerpt(line)));
      }
      line.remove_prefix(1);
    }
    // Within a row's own brackets, a line may have been wrapped.
    if (depth_ < 2) end_row();
  }

  void add_number(std::string_view text) {
    field_filled_ = row_filled_ = true;
    if (text.size() == 1 && is_digit(text[0])) return add_cell(text[0] - '0');
    if (canvas_.limits().states <= 10 && has_only(text, "01")) {  // with no separators
      for (const char digit : text) add_cell(digit - '0');
      return;
    }
    const double state = parse_number<double>(text).value_or(-1);
    if (state < 0 || state > 255 || state != std::floor(state))
      throw InputError(fmt::format("{} is not a cell's state", excerpt(text)));
    add_cell(static_cast<unsigned>(state));
  }

  void add_cell(unsigned state) {
    zeros_written_ = zeros_written_ || state == 0;
    canvas_.limits().require_state(state);
    if (state != 0) canvas_.add_run(at_, 1, state);
    ++at_.x;
  }

  // A spreadsheet's empty field is a dead cell.
  void end_field() {
    if (!std::exchange(field_filled_, false) && depth_ == 0) ++at_.x;
  }

  // A row of empty fields is a row of the pattern only where that is how dead cells are written.
  void end_row() {
    if (row_filled_ || (at_.x != 0 && at_.y != 0 && !zeros_written_)) {
      width_ = std::max(width_, at_.x);
      ++at_.y;
    }
    at_.x = 0;
    field_filled_ = row_filled_ = false;
  }

  Draft& draft_;
  Canvas canvas_;
  Point at_;
  std::int64_t width_ = 0;
  int depth_ = 0;
  bool field_filled_ = false;
  bool row_filled_ = false;
  bool zeros_written_ = false;
};

}  // namespace

std::size_t find_matrix(std::string_view line) {
  if (has_only(line, matrix_letters) && has_any(line, "0123456789,;([{")) return 0;
  // After a name, only a bracket with cells in it counts: "Glider (1970)" is a title.
  const std::size_t tail = line.find_last_not_of("01. \t,;'([{}])") + 1;
  const std::size_t start = line.find_first_of(openers, tail);
  const std::string_view cells = line.substr(std::min(start, line.size()));
  return std::ranges::count_if(cells, is_digit) >= 2 && has_any(cells, " ,") ? start : std::string_view::npos;
}

Cells read_matrix(Draft& draft) { return MatrixReader(draft).read(); }

}  // namespace lightcone
