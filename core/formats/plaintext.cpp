#include "core/formats/plaintext.hpp"

#include <fmt/core.h>

#include <vector>

#include "core/formats/comments.hpp"
#include "core/formats/runs.hpp"
#include "core/formats/surroundings.hpp"
#include "core/formats/text.hpp"
#include "core/formats/text_output.hpp"

namespace lightcone {
namespace {

constexpr std::string_view picture_letters = ".Oo*Xx@ \t";
constexpr std::string_view live_letters = "Oo*Xx@";
constexpr std::int64_t max_written_width = 19'000;  // Golly breaks a line at 20,000 into two rows
constexpr std::int64_t max_written_area = std::int64_t{1} << 32;

bool draws_dots(std::string_view sample) {
  while (!sample.empty()) {
    const std::string_view line = before_closing_tag(take_until(sample, '\n'));
    if (has_any(line, ".") && has_only(line, picture_letters)) return true;
  }
  return false;
}

class PictureReader {
 public:
  PictureReader(Draft& draft, bool in_blocks)
      : draft_(draft),
        canvas_(draft.start_cells()),
        hashes_(is_drawn_with_hashes(draft.input().sample())),
        in_blocks_(in_blocks) {
    // Beside dots, blanks are only layout. Without them, spaces are the dead cells.
    const bool dots = hashes_ || draws_dots(draft.input().sample());
    meanings_['.'] = dead;
    meanings_[' '] = dots ? layout : dead;
    meanings_['\t'] = layout;
    for (const unsigned char letter : hashes_ ? "#" : live_letters) meanings_[letter] = live;
  }

  Cells read() {
    draft_.for_each_row([this](std::string_view row) { add_row(row); },
                        hashes_ ? Draft::Hashes::start_rows : Draft::Hashes::start_notes);
    const Cells cells = canvas_.finish();
    return origin_ ? cells.moved(*origin_) : draft_.placed(cells, width_, height_);
  }

 private:
  // Bit 0 is the state, and bit 1 moves to the next cell.
  enum Meaning : std::uint8_t { layout = 0, dead = 2, live = 3, foreign = 4 };

  void start_block(const BigPoint& position) {
    in_blocks_ = true;
    if (!origin_) origin_ = height_ == 0 ? position : BigPoint{};
    const BigPoint offset = position - *origin_;
    if (abs(offset.x) > max_offset || abs(offset.y) > max_offset)
      throw InputError("the blocks are more than 2^60 cells apart");
    at_ = {offset.x.get_si(), offset.y.get_si()};
  }

  void add_row(std::string_view row) {
    if (const std::optional<BigPoint> position = draft_.take_position()) start_block(*position);
    if (trimmed(row).empty()) {
      at_.y += in_blocks_ ? 0 : 1;
      return;
    }
    std::int64_t word_x = at_.x & -leaf_side;
    unsigned column = at_.x - word_x;
    std::uint64_t bits = 0;
    for (const char& letter : row) {
      const unsigned meaning = meanings_[static_cast<unsigned char>(letter)];
      if (meaning == foreign) {
        throw InputError(
            fmt::format("expected '.' or 'O' for a cell, not {}", excerpt(row.substr(&letter - row.data()))));
      }
      bits |= std::uint64_t{meaning & 1} << column;
      column += meaning >> 1;
      if (column == leaf_side) {
        canvas_.add_word({word_x, at_.y}, std::exchange(bits, 0));
        word_x += std::exchange(column, 0);
      }
    }
    canvas_.add_word({word_x, at_.y}, bits);
    width_ = std::max(width_, word_x + column - at_.x);
    height_ = ++at_.y;
  }

  Draft& draft_;
  Canvas canvas_;
  bool hashes_;
  bool in_blocks_;  // blank lines then part the blocks, and are no rows
  std::vector<Meaning> meanings_ = std::vector(256, foreign);
  std::optional<BigPoint> origin_;
  Point at_;
  std::int64_t width_ = 0;
  std::int64_t height_ = 0;
};

}  // namespace

bool looks_like_picture(std::string_view line) { return has_only(line, picture_letters); }

bool is_drawn_with_hashes(std::string_view sample) {
  return has_only(sample, "#. \t\n") && has_any(sample, "#") && has_any(sample, ".");
}

Cells read_plaintext(Draft& draft) { return PictureReader(draft, false).read(); }
Cells read_life_105(Draft& draft) { return PictureReader(draft, true).read(); }

void write_plaintext(const Pattern& pattern, const TextSink& sink) {
  const Box box = listable_box(pattern.cells, "plaintext");
  if (box.width * box.height > max_written_area || box.width > max_written_width) {
    throw InputError("the pattern is too large for plaintext: save it as .rle or .mc");
  }
  TextOutput output(sink);
  for (const Comment& comment : comments_of(pattern)) output.add_line(comment.as_plaintext());

  // Other programs pass over an empty line, so an empty row has a dot.
  Point at;
  const auto end_row = [&] {
    output.add(at.x == 0 ? ".\n" : "\n");
    at = {0, at.y + 1};
  };
  for_each_run(pattern.cells, box, [&](std::span<const Run> runs) {
    for (const Run& run : runs) {
      while (at.y < run.y) end_row();
      output.add_copies(run.x - at.x, '.');
      output.add_copies(run.length, 'O');
      at.x = run.x + run.length;
    }
  });
  end_row();
  output.flush();
}

}  // namespace lightcone
