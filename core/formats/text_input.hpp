#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "lightcone/error.hpp"

namespace lightcone {

// An error whose place is not the line under the cursor.
struct PlacedError : InputError {
  static constexpr std::int64_t whole_file = 0;

  explicit PlacedError(const std::string& cause, std::int64_t at = whole_file)
      : InputError(cause), line(at) {}

  std::int64_t line;
};

// "NAME: line 3: cause", or without the line for `PlacedError::whole_file`. A PlacedError has its own line.
InputError placed_in(std::string_view name, std::int64_t line, const InputError& error);

// Fills a buffer with up to so many bytes and says how many; 0 at the end.
using ByteSource = std::function<std::size_t(char*, std::size_t)>;

// The text must outlast the source.
ByteSource source_of(std::string_view text);

// A cursor in a stream of text, through which every format is read. It holds only a window of the
// text, and hides how that was saved: all lines end in '\n', no-break spaces are spaces, and
// byte-order marks and the end-of-file mark of DOS are gone.
//
// A view that it returns lasts until it next reads on, as all but `skip`, `skip_to` and `line_number` may.
class TextInput {
 public:
  static constexpr std::size_t max_line = std::size_t{16} << 20;

  // Enough text to judge a file by.
  static constexpr std::size_t sample_size = std::size_t{64} << 10;

  explicit TextInput(ByteSource source) : source_(std::move(source)) {}

  // Text from the cursor on: at least `wanted` bytes, unless the stream ends first.
  std::string_view ahead(std::size_t wanted = 1);

  // The next `sample_size` bytes, cut back to whole lines where there are several.
  std::string_view sample();

  // From the cursor to the end of its line. Throws an InputError past `max_line`.
  std::string_view line();

  bool at_end() { return ahead().empty(); }

  // These move over text that `ahead` or `line` has shown.
  void skip(std::size_t bytes) { cursor_ += bytes; }
  void skip_to(const char* place) { cursor_ = static_cast<std::size_t>(place - buffer_.data()); }

  void skip_line();

  // Leaves the indentation of the first line that has text.
  void skip_blank_lines();

  // Reads to the end, so that the source can check that it is whole.
  void skip_rest();

  // The cursor's line, from 1.
  std::int64_t line_number();

 private:
  void refill();
  void clean();

  ByteSource source_;
  std::string buffer_;
  std::size_t counted_ = 0;  // counted_ <= cursor_ <= cleaned_ <= filled_
  std::size_t cursor_ = 0;
  std::size_t cleaned_ = 0;
  std::size_t filled_ = 0;
  std::size_t bytes_read_ = 0;
  std::int64_t line_number_ = 1;  // at `counted_`
  bool ended_ = false;
};

}  // namespace lightcone
