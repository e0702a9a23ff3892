#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/formats/output_file.hpp"
#include "render/theme.hpp"

struct st_gif;

namespace lightcone {

// A GIF that loops for ever.
class GifWriter {
 public:
  static constexpr std::size_t max_colours = 255;  // one more index means "as in the frame before"

  GifWriter(OutputFile& file, int width, int height, std::vector<Rgb> colours, int frames_per_second);

  // Each pixel indexes the colours.
  void add_frame(std::span<const std::uint8_t> pixels);
  void finish();

 private:
  void flush(bool encoded);

  OutputFile& file_;
  std::uint8_t unchanged_;
  std::vector<std::uint8_t> last_frame_;
  std::vector<std::uint8_t> changes_;
  int frames_per_second_;
  std::int64_t frames_ = 0;
  std::string encoded_;  // not yet written
  std::unique_ptr<st_gif, int (*)(st_gif*)> gif_;
};

}  // namespace lightcone
