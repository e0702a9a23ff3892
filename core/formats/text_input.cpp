#include "core/formats/text_input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "core/formats/text.hpp"

namespace lightcone {
namespace {

struct Replacement {
  std::string_view saved;
  std::string_view meant;
};

constexpr std::array<Replacement, 8> replacements{{
    {"\r\r\n", "\n"},  // CRLF that was converted a second time
    {"\r\n", "\n"},
    {"\r", "\n"},
    {"\xC2\xA0", " "},      // no-break space
    {"\xE2\x80\x8B", ""},   // zero-width space
    {"\xE2\x88\x92", "-"},  // minus sign
    {"\xEF\xBB\xBF", ""},   // byte-order mark
    {"\x1A", ""},           // Ctrl-Z
}};
constexpr std::size_t longest_replaced = 3;

constexpr bool may_start_replacement(char c) {
  return (c == '\r') | (c == '\x1A') | (static_cast<unsigned char>(c) >= 0xC2);
}

// Without an early exit, so that it runs on vectors.
bool is_clean(std::string_view text) {
  unsigned char found = 0;
  for (const char c : text) found |= static_cast<unsigned char>(may_start_replacement(c));
  return found == 0;
}

void refuse_utf16(std::string_view start) {
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF"))
    throw PlacedError("the text is UTF-16: save it as UTF-8 or ASCII");
}

// Counts in bytes, of which a vector holds the most.
std::int64_t count_line_ends(std::string_view text) {
  constexpr std::size_t block = 240;
  std::int64_t total = 0;
  for (std::size_t start = 0; start < text.size(); start += block) {
    unsigned char count = 0;
    for (const char c : text.substr(start, block)) count += static_cast<unsigned char>(c == '\n');
    total += count;
  }
  return total;
}

}  // namespace

std::string_view TextInput::ahead(std::size_t wanted) {
  while (cleaned_ - cursor_ < wanted && !ended_) refill();
  return {buffer_.data() + cursor_, cleaned_ - cursor_};
}

std::string_view TextInput::sample() {
  const std::string_view text = ahead(sample_size).substr(0, sample_size);
  return text.size() < sample_size ? text : text.substr(0, text.rfind('\n'));
}

std::string_view TextInput::line() {
  for (std::size_t searched = 0;;) {
    const std::string_view text = ahead(searched + 1);
    const std::size_t length = std::min(text.find('\n', searched), text.size());
    if (length > max_line) throw InputError("the line is longer than 16 MiB");
    if (length < text.size() || length == searched) return text.substr(0, length);
    searched = length;
  }
}

void TextInput::skip_line() {
  const std::size_t length = line().size();
  cursor_ = std::min(cursor_ + length + 1, cleaned_);
}

void TextInput::skip_blank_lines() {
  for (bool more = true; more && !at_end();) {
    std::string_view rest = ahead(sample_size);
    const std::string_view blank = take_while(rest, [](char c) { return is_blank(c) || c == '\n'; });
    more = rest.empty();
    const std::size_t whole_lines = blank.rfind('\n') + 1;
    skip(more && whole_lines == 0 ? blank.size() : whole_lines);
  }
}

void TextInput::skip_rest() {
  while (!at_end()) cursor_ = cleaned_;
}

std::int64_t TextInput::line_number() {
  line_number_ += count_line_ends({buffer_.data() + counted_, cursor_ - counted_});
  counted_ = cursor_;
  return line_number_;
}

void TextInput::refill() {
  line_number();
  if (cursor_ != 0) std::memmove(buffer_.data(), buffer_.data() + cursor_, filled_ - cursor_);
  cleaned_ -= cursor_;
  filled_ -= cursor_;
  counted_ = cursor_ = 0;

  // A tiny file touches one page, and a large one is soon read in pieces that suit the cache.
  constexpr std::size_t least = 4096;
  constexpr std::size_t usual = std::size_t{32} << 10;
  buffer_.resize(std::max({buffer_.size(), least, std::min(2 * bytes_read_, usual), 2 * filled_}));
  const std::size_t added = source_(buffer_.data() + filled_, buffer_.size() - filled_);
  if (bytes_read_ == 0) refuse_utf16({buffer_.data(), added});
  bytes_read_ += added;
  filled_ += added;
  ended_ = added == 0;
  clean();
}

void TextInput::clean() {
  char* const text = buffer_.data();
  if (is_clean({text + cleaned_, filled_ - cleaned_})) {
    cleaned_ = filled_;
    return;
  }
  // The last bytes wait for the next piece, which may complete them.
  const std::size_t end = ended_ ? filled_ : filled_ - std::min(filled_, longest_replaced - 1);
  std::size_t from = cleaned_;
  std::size_t to = cleaned_;
  while (from < end) {
    if (may_start_replacement(text[from])) {
      const std::string_view rest(text + from, filled_ - from);
      const auto* found =
          std::find_if(replacements.begin(), replacements.end(),
                       [rest](const Replacement& each) { return rest.starts_with(each.saved); });
      if (found != replacements.end()) {
        to += found->meant.copy(text + to, found->meant.size());
        from += found->saved.size();
        continue;
      }
    }
    text[to++] = text[from++];
  }
  std::memmove(text + to, text + from, filled_ - from);
  filled_ -= from - to;
  cleaned_ = to;
}

InputError placed_in(std::string_view name, std::int64_t line, const InputError& error) {
  if (const auto* placed = dynamic_cast<const PlacedError*>(&error)) line = placed->line;
  const std::string_view cause = error.what();
  return InputError(line == PlacedError::whole_file ? fmt::format("{}: {}", name, cause)
                                                    : fmt::format("{}: line {}: {}", name, line, cause));
}

ByteSource source_of(std::string_view text) {
  return [text](char* buffer, std::size_t size) mutable {
    const std::size_t count = text.copy(buffer, size);
    text.remove_prefix(count);
    return count;
  };
}

}  // namespace lightcone
