#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "core/formats/pattern_file.hpp"

namespace lightcone {

// Gathers small pieces of text into large ones for a sink.
class TextOutput {
 public:
  explicit TextOutput(const TextSink& sink) : sink_(sink) {}

  void add(std::string_view text) {
    buffer_ += text;
    if (buffer_.size() >= piece_size) flush();
  }

  void add_line(std::string_view text) {
    add(text);
    add("\n");
  }

  void add_copies(std::size_t count, char letter) {
    while (count > 0) {
      const std::size_t part = std::min(count, piece_size);
      buffer_.append(part, letter);
      count -= part;
      if (buffer_.size() >= piece_size) flush();
    }
  }

  void flush() {
    sink_(buffer_);
    buffer_.clear();
  }

 private:
  static constexpr std::size_t piece_size = std::size_t{128} << 10;

  const TextSink& sink_;
  std::string buffer_;
};

}  // namespace lightcone
