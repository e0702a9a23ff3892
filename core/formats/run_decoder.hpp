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
  std::int64_t width() const { return std::max(width_, at_.x); }
  std::int64_t height() const { return at_.y + 1; }

  // Throws an InputError where the text has stopped in mid-run.
  Cells finish();

 private:
  enum class Role : std::uint8_t { foreign, blank, digit, cells, prefix, row_end };

  // What a character does, as numbers, so that the common ones need no branch.
  struct Effect {
    Role role = Role::foreign;
    bool common = false;
    std::uint8_t count_scale = 0;  // 10 for a digit, 1 for a blank, 0 for cells
    std::uint8_t digit = 0;
    std::uint8_t state = 0;  // of cells, or what a prefix adds
    std::uint8_t live = 0;   // 1 for cells whose state is not 0
    std::int8_t moves = 0;   // all ones for cells
    std::uint8_t blank = 0;  // 1 for a blank
  };

  bool decode_common(std::string_view& text);
  bool decode_one(char letter);
  unsigned state_in_rule(unsigned state) const;
  void add_run(unsigned state);
  void require_room() const;
  void end_prefix();
  std::int64_t take_count();

  std::array<Effect, 256> effects_;
  Alphabet alphabet_;
  Canvas canvas_;
  std::uint64_t count_ = 0;
  std::uint64_t implied_ = 1;  // the count where none is written: 1 until a digit comes
  unsigned prefix_ = 0;
  Point at_;
  std::int64_t width_ = 0;
};

}  // namespace lightcone
