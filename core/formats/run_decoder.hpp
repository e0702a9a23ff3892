#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/formats/canvas.hpp"

namespace lightcone {

// Turns run-length text such as "bo$2bo$3o" into cells, with the first at (0, 0). The text may
// come in pieces cut anywhere, and blanks and line ends may stand anywhere in it.
class RunDecoder {
 public:
  enum class Alphabet {
    rle,             // b o, or . A B ... pA ... yO
    upper_case_rle,  // B O, for two states
    mcell,           // . A B ... aA ... jO
  };

  RunDecoder(Alphabet alphabet, const CellLimits& limits);

  // Removes from `text` all that it understands, and stops at anything else, such as '!'. Where
  // it throws an InputError, `text` starts at the cause.
  void decode(std::string_view& text);

  // The cells so far reach no further than this.
  std::int64_t width() const { return std::max(width_, word_x_ + static_cast<std::int64_t>(column_)); }
  std::int64_t height() const { return y_ + 1; }

  // Throws an InputError where the text has stopped in mid-run.
  Cells finish();

 private:
  // What a character does, as numbers, so that the common ones need no branch.
  struct Effect {
    std::uint8_t count_scale = 0;  // 10 for a digit, 1 for a blank, 0 for a cell
    std::uint8_t digit = 0;
    std::int8_t cell = 0;      // all ones for state 0 or 1
    std::int8_t live = 0;      // all ones for state 1
    std::uint8_t blank = 0;    // 1 or 0
    std::uint8_t unusual = 0;  // 64 where the fast path does not apply
    std::uint8_t state = 0;    // of a cell, or what a prefix adds
    enum Role : std::uint8_t { foreign, count, cells, prefix, row_end } role = foreign;
  };

  void decode_common(std::string_view& text);
  bool decode_one(char letter);
  void add_run(unsigned state);
  void end_prefix();
  void move_to(std::int64_t x);
  std::int64_t take_count();

  std::array<Effect, 256> effects_;
  Alphabet alphabet_;
  Canvas canvas_;
  std::uint64_t count_ = 0;
  std::uint64_t implied_ = 1;  // 1 until a digit comes
  unsigned prefix_ = 0;
  std::uint64_t bits_ = 0;    // cells of state 1 from `word_x_` on, not yet on the canvas
  std::uint64_t column_ = 0;  // within that word
  std::int64_t word_x_ = 0;
  std::int64_t y_ = 0;
  std::int64_t width_ = 0;
};

}  // namespace lightcone
