#include "render/gif_writer.hpp"

#include <cgif.h>

#include <algorithm>

#include "lightcone/error.hpp"

namespace lightcone {
namespace {

// Only collects, since an exception must not pass through the C library.
int collect(void* text, const std::uint8_t* bytes, std::size_t count) {
  try {
    static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), count);
    return 0;
  } catch (const std::bad_alloc&) {
    return -1;
  }
}

}  // namespace

GifWriter::GifWriter(OutputFile& file, int width, int height, std::vector<Colour> colours,
                     int frames_per_second)
    : file_(file),
      colours_(std::move(colours)),
      frames_per_second_(frames_per_second),
      gif_(nullptr, cgif_close) {
  colours_.resize(std::min<std::size_t>(colours_.size(), 255));  // the last index means "as before"
  std::vector<std::uint8_t> table;
  for (const Colour colour : colours_) std::ranges::copy(channels(colour), std::back_inserter(table));
  CGIF_Config config{};
  config.pGlobalPalette = table.data();
  config.numGlobalPaletteEntries = static_cast<std::uint16_t>(colours_.size());
  config.attrFlags = CGIF_ATTR_IS_ANIMATED;
  config.numLoops = CGIF_INFINITE_LOOP;
  config.width = static_cast<std::uint16_t>(width);
  config.height = static_cast<std::uint16_t>(height);
  config.pWriteFn = collect;
  config.pContext = &encoded_;
  gif_.reset(cgif_newgif(&config));
  flush(gif_ != nullptr);
}

void GifWriter::add_frame(std::span<const Colour> pixels) {
  std::vector<std::uint8_t> indexes(pixels.size());
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    indexes[i] = i > 0 && pixels[i] == pixels[i - 1] ? indexes[i - 1] : index_of(pixels[i]);
  }
  // Delays are whole hundredths of a second, so they vary to keep the rate right on average.
  const auto start_of = [this](std::int64_t frame) { return frame * 100 / frames_per_second_; };
  CGIF_FrameConfig frame{};
  frame.pImageData = indexes.data();
  frame.genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW;
  frame.delay = static_cast<std::uint16_t>(start_of(frames_ + 1) - start_of(frames_));
  ++frames_;
  flush(cgif_addframe(gif_.get(), &frame) == CGIF_OK);
}

void GifWriter::finish() { flush(cgif_close(gif_.release()) == CGIF_OK); }

std::uint8_t GifWriter::index_of(Colour colour) {
  const auto [entry, is_new] = indexes_.try_emplace(colour);
  if (is_new) {
    const auto nearest =
        std::ranges::min_element(colours_, {}, [&](Colour other) { return distance(colour, other); });
    entry->second = static_cast<std::uint8_t>(nearest - colours_.begin());
  }
  return entry->second;
}

void GifWriter::flush(bool encoded) {
  if (!encoded) throw InputError("cannot encode the GIF");
  file_.write(encoded_);
  encoded_.clear();
}

}  // namespace lightcone
