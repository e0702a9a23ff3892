#include "core/formats/run_decoder.hpp"

#include <utility>

#include "core/base/error.hpp"

namespace lightcone {
namespace {

constexpr std::uint8_t word_bits = 64;
constexpr int states_per_prefix = 24;

}  // namespace

RunDecoder::RunDecoder(Alphabet alphabet, const CellLimits& limits) : alphabet_(alphabet), canvas_(limits) {
  const auto set = [this](char letter, const Effect& effect) {
    effects_[static_cast<unsigned char>(letter)] = effect;
  };
  const auto set_state = [&](char letter, int state) {
    const Effect other{
        .unusual = word_bits, .state = static_cast<std::uint8_t>(state), .role = Effect::cells};
    const Effect common{
        .cell = -1, .live = static_cast<std::int8_t>(-state), .state = other.state, .role = Effect::cells};
    set(letter, state <= 1 ? common : other);
  };
  effects_.fill({.unusual = word_bits});
  for (const char blank : {' ', '\t', '\n'})
    set(blank, {.count_scale = 1, .blank = 1, .role = Effect::count});
  for (std::uint8_t digit = 0; digit < 10; ++digit) {
    set('0' + digit, {.count_scale = 10, .digit = digit, .role = Effect::count});
  }
  set('$', {.unusual = word_bits, .role = Effect::row_end});
  set_state('.', 0);
  for (int state = 1; state <= states_per_prefix; ++state) set_state('A' + state - 1, state);
  for (int index = 0; index < 10; ++index) {
    const auto added = static_cast<std::uint8_t>((index + 1) * states_per_prefix);
    set((alphabet == Alphabet::mcell ? 'a' : 'p') + index,
        {.unusual = word_bits, .state = added, .role = Effect::prefix});
  }
  if (alphabet == Alphabet::mcell) return;
  set_state('b', 0);
  for (const char live : {'o', 'z'}) set_state(live, 1);
  if (alphabet != Alphabet::upper_case_rle) return;
  set_state('B', 0);
  for (const char live : {'O', 'X'}) set_state(live, 1);
}

void RunDecoder::decode(std::string_view& text) {
  while (!text.empty()) {
    if (prefix_ == 0) decode_common(text);
    if (text.empty() || !decode_one(text.front())) return;
    text.remove_prefix(1);
  }
}

// Whether a soup's next character is a digit is a coin toss, so digits, blanks and cells all take
// the same path here. It ends at an unusual character, a live run that leaves its word, or a count
// of 2^50 or more.
void RunDecoder::decode_common(std::string_view& text) {
  std::uint64_t count = count_;
  std::uint64_t implied = implied_;
  std::uint64_t bits = bits_;
  std::uint64_t column = column_;
  const char* next = text.data();
  const char* const end = next + text.size();
  for (; next != end; ++next) {
    const Effect& effect = effects_[static_cast<unsigned char>(*next)];
    const auto cell = static_cast<std::uint64_t>(std::int64_t{effect.cell});
    const std::uint64_t reach = column + ((count | implied) & cell);
    if ((reach | effect.unusual | (count >> 44)) >= word_bits) [[unlikely]] {
      if ((effect.live | effect.unusual) != 0 || count >> 50 != 0 || word_x_ > max_offset / 2) break;
      canvas_.add_word({word_x_, y_}, std::exchange(bits, 0));
      word_x_ += static_cast<std::int64_t>(reach - reach % word_bits);
      column = reach % word_bits;
    } else {
      const std::uint64_t run = (std::uint64_t{1} << reach) - (std::uint64_t{1} << column);
      bits |= run & static_cast<std::uint64_t>(std::int64_t{effect.live});
      column = reach;
    }
    count = count * effect.count_scale + effect.digit;
    implied = (implied & effect.blank) | (cell & 1);
  }
  count_ = count;
  implied_ = implied;
  bits_ = bits;
  column_ = column;
  text = {next, end};
}

bool RunDecoder::decode_one(char letter) {
  const Effect& effect = effects_[static_cast<unsigned char>(letter)];
  if (effect.blank != 0) return true;
  if (prefix_ != 0 && letter >= 'A' && letter <= 'X' && alphabet_ != Alphabet::upper_case_rle) {
    add_run(std::exchange(prefix_, 0) + effect.state);
    return true;
  }
  end_prefix();
  switch (effect.role) {
    case Effect::foreign: return false;
    case Effect::count:
      count_ = count_ * 10 + effect.digit;
      implied_ = 0;
      if (count_ > max_offset) throw InputError("a run count is too large: the most is 2^60");
      break;
    case Effect::cells: add_run(effect.state); break;
    case Effect::prefix: prefix_ = effect.state; break;
    case Effect::row_end: {
      const std::int64_t rows = take_count();
      if (rows == 0) throw InputError("'$' has a count of 0");
      width_ = width();
      move_to(0);
      y_ += rows;
      if (y_ > max_offset) throw InputError("the pattern is taller than 2^60 cells");
    }
  }
  return true;
}

// In RLE a prefix with no capital after it, such as the x of old collections, is a live cell.
void RunDecoder::end_prefix() {
  if (std::exchange(prefix_, 0) == 0) return;
  if (alphabet_ == Alphabet::mcell) throw InputError("a state's prefix has no capital letter after it");
  add_run(1);
}

void RunDecoder::add_run(unsigned state) {
  // MCell saves the ages of live cells as states that their rule does not have.
  if (alphabet_ == Alphabet::mcell && state >= static_cast<unsigned>(canvas_.limits().states)) state = 1;
  const std::int64_t length = take_count();
  const std::int64_t x = word_x_ + static_cast<std::int64_t>(column_);
  if (x + length > max_offset) throw InputError("the pattern is wider than 2^60 cells");
  canvas_.add_run({x, y_}, length, state);
  move_to(x + length);
}

void RunDecoder::move_to(std::int64_t x) {
  canvas_.add_word({word_x_, y_}, std::exchange(bits_, 0));
  column_ = static_cast<std::uint64_t>(x) % word_bits;
  word_x_ = x - static_cast<std::int64_t>(column_);
}

std::int64_t RunDecoder::take_count() {
  return static_cast<std::int64_t>(std::exchange(count_, 0) | std::exchange(implied_, 1));
}

Cells RunDecoder::finish() {
  end_prefix();
  if (implied_ == 0)
    throw InputError("the cells end with a count that has no letter: the file may be cut short");
  canvas_.add_word({word_x_, y_}, bits_);
  return canvas_.finish();
}

}  // namespace lightcone
