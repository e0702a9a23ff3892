#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "render/gif_writer.hpp"
#include "render/rasteriser.hpp"

namespace lightcone {

// A PNG shows the last generation. The others are films; raw frames have three bytes a pixel.
enum class PictureType { png, gif, raw };

// Takes "png", "gif" or "raw" in any case. Throws a UsageError.
PictureType picture_type_named(std::string_view name);

// By the extension.
PictureType picture_type_of(const std::filesystem::path& path);

// Draws frames straight in the encoding of their file. A PNG takes one.
class FrameWriter {
 public:
  FrameWriter(OutputFile& file, PictureType type, const Rule& rule, const Camera& camera, const Style& style,
              int frames_per_second);

  // `image` is an exposure for the camera's region.
  void add(const CellImage& image);
  void finish();

 private:
  template <class Ink>
  void draw(const CellImage& image, const Inks<Ink>& inks, std::vector<Ink>& pixels) const;

  OutputFile& file_;
  PictureType type_;
  Topology topology_;
  Camera camera_;
  bool grid_lines_;

  // Pixels index the table where there is one, and are Rgbs otherwise.
  std::vector<Rgb> table_;
  Inks<std::uint8_t> index_inks_{};
  Inks<Rgb> rgb_inks_{};
  std::vector<std::uint8_t> indexes_;
  std::vector<Rgb> rgbs_;
  std::optional<GifWriter> gif_;
};

}  // namespace lightcone
