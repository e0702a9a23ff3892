#pragma once

#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/formats/output_file.hpp"
#include "render/theme.hpp"

struct st_gif;

namespace lightcone {

// A GIF that loops for ever.
class GifWriter {
 public:
  // A GIF has room for the first 255 of `colours`. Any other is drawn as the nearest of those.
  GifWriter(OutputFile& file, int width, int height, std::vector<Colour> colours, int frames_per_second);

  void add_frame(std::span<const Colour> pixels);
  void finish();

 private:
  std::uint8_t index_of(Colour colour);
  void flush(bool encoded);

  OutputFile& file_;
  std::vector<Colour> colours_;
  std::unordered_map<Colour, std::uint8_t> indexes_;
  int frames_per_second_;
  std::int64_t frames_ = 0;
  std::string encoded_;  // not yet written
  std::unique_ptr<st_gif, int (*)(st_gif*)> gif_;
};

}  // namespace lightcone
