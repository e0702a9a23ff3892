#include "core/formats/run_decoder.hpp"

#include <utility>

#include "lightcone/error.hpp"

namespace lightcone {
namespace {

constexpr int states_per_prefix = 24;

// So many characters, with counts below the limit, cannot overflow a coordinate.
constexpr std::size_t block_size = 512;
constexpr std::uint64_t common_count_limit = std::uint64_t{1} << 50;

}  // namespace

RunDecoder::RunDecoder(Alphabet alphabet, const CellLimits& limits) : alphabet_(alphabet), canvas_(limits) {
  const auto effect = [this](int letter) -> Effect& { return effects_[letter]; };
  const auto set_state = [&](int letter, int written) {
    const auto state = static_cast<std::uint8_t>(state_in_rule(written));
    effect(letter) = {.role = Role::cells,
                      .common = state < limits.states,
                      .state = state,
                      .live = state != 0,
                      .moves = -1};
  };
  for (const char blank : {' ', '\t', '\n'})
    effect(blank) = {.role = Role::blank, .common = true, .count_scale = 1, .blank = 1};
  for (std::uint8_t digit = 0; digit < 10; ++digit) {
    effect('0' + digit) = {.role = Role::digit, .common = true, .count_scale = 10, .digit = digit};
  }
  effect('$') = {.role = Role::row_end};
  set_state('.', 0);
  for (int state = 1; state <= states_per_prefix; ++state) set_state('A' + state - 1, state);
  for (int index = 0; index < 10; ++index) {
    const auto added = static_cast<std::uint8_t>((index + 1) * states_per_prefix);
    effect((alphabet == Alphabet::mcell ? 'a' : 'p') + index) = {.role = Role::prefix, .state = added};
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
    if (prefix_ == 0 && decode_common(text)) continue;
    if (!decode_one(text.front())) return;
    text.remove_prefix(1);
  }
}

// Whether a soup's next character is a digit is a coin toss. So every character takes the same path
// here: each writes a run to a list, and only a live cell's letter moves on to the next entry.
// Returns false where it has stopped at a character that is not for this path.
bool RunDecoder::decode_common(std::string_view& text) {
  std::array<std::int64_t, block_size> starts;
  std::array<std::int64_t, block_size> lengths;
  std::array<std::uint8_t, block_size> states;
  std::size_t runs = 0;
  std::uint64_t count = count_;
  std::uint64_t implied = implied_;
  std::int64_t x = at_.x;
  const char* next = text.data();
  const char* const end = next + std::min(text.size(), block_size);
  for (; next != end && count < common_count_limit; ++next) {
    const Effect& effect = effects_[static_cast<unsigned char>(*next)];
    if (!effect.common) break;
    const auto length = static_cast<std::int64_t>(count | implied);
    starts[runs] = x;
    lengths[runs] = length;
    states[runs] = effect.state;
    runs += effect.live;
    x += length & effect.moves;
    count = count * effect.count_scale + effect.digit;
    implied = (implied & effect.blank) | (effect.moves & 1U);
  }
  count_ = count;
  implied_ = implied;
  at_.x = x;
  text.remove_prefix(next - text.data());
  require_room();
  for (std::size_t run = 0; run < runs; ++run)
    canvas_.add_run({starts[run], at_.y}, lengths[run], states[run]);
  return next == end;
}

bool RunDecoder::decode_one(char letter) {
  const Effect& effect = effects_[static_cast<unsigned char>(letter)];
  if (effect.role == Role::blank) return true;
  if (prefix_ != 0 && letter >= 'A' && letter <= 'X' && alphabet_ != Alphabet::upper_case_rle) {
    add_run(state_in_rule(std::exchange(prefix_, 0) + letter - 'A' + 1));
    return true;
  }
  end_prefix();
  switch (effect.role) {
    case Role::digit:
      count_ = count_ * 10 + effect.digit;
      implied_ = 0;
      if (count_ > max_offset) throw InputError("a run count is too large: the most is 2^60");
      return true;
    case Role::cells: add_run(effect.state); return true;
    case Role::prefix: prefix_ = effect.state; return true;
    case Role::row_end:
      if (count_ == 0 && implied_ == 0) throw InputError("'$' has a count of 0");
      width_ = width();
      at_ = {0, at_.y + take_count()};
      require_room();
      return true;
    default: return false;
  }
}

// MCell saves the ages of live cells as states that their rule does not have.
unsigned RunDecoder::state_in_rule(unsigned state) const {
  return alphabet_ == Alphabet::mcell && state >= static_cast<unsigned>(canvas_.limits().states) ? 1 : state;
}

// In RLE a prefix with no capital after it, such as the x of old collections, is a live cell.
void RunDecoder::end_prefix() {
  if (std::exchange(prefix_, 0) == 0) return;
  if (alphabet_ == Alphabet::mcell) throw InputError("a state's prefix has no capital letter after it");
  add_run(1);
}

void RunDecoder::add_run(unsigned state) {
  canvas_.limits().require_state(state);
  const Point start = at_;
  at_.x += take_count();
  require_room();
  if (state != 0) canvas_.add_run(start, at_.x - start.x, state);
}

void RunDecoder::require_room() const {
  if (at_.x > max_offset || at_.y > max_offset)
    throw InputError("the pattern is wider or taller than 2^60 cells");
}

std::int64_t RunDecoder::take_count() {
  return static_cast<std::int64_t>(std::exchange(count_, 0) | std::exchange(implied_, 1));
}

Cells RunDecoder::finish() {
  end_prefix();
  if (implied_ == 0)
    throw InputError("the cells end with a count that has no letter: the file may be cut short");
  return canvas_.finish();
}

}  // namespace lightcone
