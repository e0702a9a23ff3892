#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cstring>

#include "core/formats/comments.hpp"
#include "core/formats/rle.hpp"
#include "core/formats/runs.hpp"
#include "core/formats/text_output.hpp"

namespace lightcone {
namespace {

constexpr std::ptrdiff_t line_length = 70;

// Up to three characters, which one store writes.
struct Short {
  std::array<char, 3> text{};
  std::uint8_t size = 0;
};

// The counts below 1,000. Those of 0 and 1 are not written.
constexpr std::array<Short, 1000> short_counts = [] {
  std::array<Short, 1000> counts{};
  for (int count = 2; count < 1000; ++count) {
    Short& digits = counts[count];
    for (int unit = 100; unit > 0; unit /= 10) {
      if (count >= unit) digits.text[digits.size++] = static_cast<char>('0' + count / unit % 10);
    }
  }
  return counts;
}();

std::array<Short, 256> state_letters(int states) {
  std::array<Short, 256> letters{Short{{states == 2 ? 'b' : '.'}, 1}};
  for (int state = 1; state < 256; ++state) {
    const auto capital = static_cast<char>('A' + (state - 1) % 24);
    const auto prefix = static_cast<char>('p' + (state - 25) / 24);
    letters[state] = state <= 24 ? Short{{capital}, 1} : Short{{prefix, capital}, 2};
  }
  if (states == 2) letters[1] = {{'o'}, 1};
  return letters;
}

// Writes nothing for a count of 0. May scribble on the four bytes past what it returns.
inline char* put(char* out, std::int64_t count, Short letters) {
  if (count < std::ssize(short_counts)) [[likely]] {
    std::memcpy(out, &short_counts[count], sizeof(Short));
    out += short_counts[count].size;
  } else {
    out = std::to_chars(out, out + 20, count).ptr;
  }
  std::memcpy(out, &letters, sizeof(Short));
  return out + (count != 0 ? letters.size : 0);
}

class RunEncoder {
 public:
  RunEncoder(int states, TextOutput& output) : letters_(state_letters(states)), output_(output) {}

  void encode(std::span<const Run> runs) {
    constexpr std::size_t most_per_run = 72;  // three counts of 19 digits, letters and a line end
    text_.resize(std::max(text_.size(), (runs.size() + 1) * most_per_run));
    char* const start = text_.data();
    char* out = start;
    std::ptrdiff_t line_end = room_;  // from `start`
    Point at = at_;
    const Short dead = letters_[0];
    for (const Run& run : runs) {
      char* const before = out;
      if (run.y != at.y) [[unlikely]] {
        out = put(out, run.y - at.y, {{'$'}, 1});
        at = {0, run.y};
      }
      out = put(out, run.x - at.x, dead);
      out = put(out, run.length, letters_[run.state]);
      at.x = run.x + run.length;
      if (out - start > line_end) [[unlikely]] {
        std::memmove(before + 1, before, static_cast<std::size_t>(out++ - before));
        *before = '\n';
        line_end = before + 1 - start + line_length;
      }
    }
    at_ = at;
    room_ = line_end - (out - start);
    output_.add({start, out});
  }

  void finish() { output_.add(room_ > 0 ? "!\n" : "\n!\n"); }

 private:
  std::array<Short, 256> letters_;
  TextOutput& output_;
  std::string text_;
  Point at_;
  std::ptrdiff_t room_ = line_length;  // left on the present line
};

}  // namespace

void write_rle(const Pattern& pattern, const TextSink& sink) {
  const Box box = listable_box(pattern.cells, "RLE");
  TextOutput output(sink);
  const BigPoint usual_corner =
      default_position(pattern.rule.topology, box.width.get_si(), box.height.get_si());
  if (box.corner() != usual_corner || pattern.generation != 0) {
    // Golly looks for this on the first line alone.
    output.add(fmt::format("#CXRLE Pos={},{}", box.x.get_str(), box.y.get_str()));
    output.add_line(pattern.generation != 0 ? " Gen=" + pattern.generation.get_str() : "");
  }
  for (const Comment& comment : comments_of(pattern)) output.add_line(comment.as_rle());
  output.add_line(fmt::format("x = {}, y = {}, rule = {}", box.width.get_str(), box.height.get_str(),
                              pattern.rule.name()));

  RunEncoder encoder(pattern.rule.states(), output);
  for_each_run(pattern.cells, box, [&](std::span<const Run> runs) { encoder.encode(runs); });
  encoder.finish();
  output.flush();
}

}  // namespace lightcone
