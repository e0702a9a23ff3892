#include "render/frame_writer.hpp"

#include <fmt/core.h>

#include "core/formats/text.hpp"
#include "lightcone/error.hpp"
#include "render/png_writer.hpp"

namespace lightcone {
namespace {

// The most needed come first.
std::vector<Colour> distinct_colours(const Inks<Colour>& inks) {
  std::vector<Colour> colours{inks[0]};
  for (int step = 0; step < ink_count; ++step) {
    const Colour colour = inks[(minor_line_ink + step) % ink_count];
    if (std::ranges::find(colours, colour) == colours.end()) colours.push_back(colour);
  }
  return colours;
}

std::uint8_t index_of_nearest(const std::vector<Colour>& colours, Colour colour) {
  const auto nearest =
      std::ranges::min_element(colours, {}, [&](Colour other) { return distance(colour, other); });
  return static_cast<std::uint8_t>(nearest - colours.begin());
}

}  // namespace

PictureType picture_type_named(std::string_view name) {
  const std::string plain = lower_case(name);
  if (plain == "png") return PictureType::png;
  if (plain == "gif") return PictureType::gif;
  if (plain == "raw") return PictureType::raw;
  throw UsageError(fmt::format("unknown picture type '{}': the types are png, gif and raw", name));
}

PictureType picture_type_of(const std::filesystem::path& path) {
  if (!path.has_extension())
    throw UsageError(fmt::format("{}: the name must end in .png, .gif or .raw", path.string()));
  return picture_type_named(path.extension().string().substr(1));
}

FrameWriter::FrameWriter(OutputFile& file, PictureType type, const Rule& rule, const Camera& camera,
                         const Style& style, int frames_per_second)
    : file_(file), type_(type), topology_(rule.topology), camera_(camera), grid_lines_(style.grid_lines) {
  const Inks<Colour> inks =
      inks_for(shown_for(*style.theme, rule, camera.region().scale), rule, camera, style);
  std::vector<Colour> colours = distinct_colours(inks);
  if (type == PictureType::raw || (type == PictureType::png && colours.size() > max_png_colours)) {
    std::ranges::transform(inks, rgb_inks_.begin(), channels);
    return;
  }
  if (type == PictureType::gif) colours.resize(std::min(colours.size(), GifWriter::max_colours));
  std::ranges::transform(colours, std::back_inserter(table_), channels);
  std::ranges::transform(inks, index_inks_.begin(),
                         [&](Colour ink) { return index_of_nearest(colours, ink); });
  if (type == PictureType::gif)
    gif_.emplace(file, camera.width(), camera.height(), table_, frames_per_second);
}

template <class Ink>
void FrameWriter::draw(const CellImage& image, const Inks<Ink>& inks, std::vector<Ink>& pixels) const {
  pixels.resize(static_cast<std::size_t>(camera_.width()) * camera_.height());
  rasterise(image, topology_, camera_, grid_lines_, inks,
            {pixels.data(), camera_.width(), camera_.height(), camera_.width()});
}

void FrameWriter::add(const CellImage& image) {
  table_.empty() ? draw(image, rgb_inks_, rgbs_) : draw(image, index_inks_, indexes_);
  if (gif_) return gif_->add_frame(indexes_);
  if (type_ == PictureType::raw)
    return file_.write({reinterpret_cast<const char*>(rgbs_.data()), rgbs_.size() * sizeof(Rgb)});
  const void* pixels = table_.empty() ? static_cast<const void*>(rgbs_.data()) : indexes_.data();
  write_png(pixels, table_, camera_.width(), camera_.height(), file_);
}

void FrameWriter::finish() {
  if (gif_) gif_->finish();
  file_.commit();
}

}  // namespace lightcone
