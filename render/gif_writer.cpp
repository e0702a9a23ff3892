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

GifWriter::GifWriter(OutputFile& file, int width, int height, std::vector<Rgb> colours, int frames_per_second)
    : file_(file),
      unchanged_(static_cast<std::uint8_t>(colours.size())),
      last_frame_(static_cast<std::size_t>(width) * height, unchanged_),
      changes_(last_frame_.size()),
      frames_per_second_(frames_per_second),
      gif_(nullptr, cgif_close) {
  colours.push_back(colours.front());
  CGIF_Config config{};
  config.pGlobalPalette = reinterpret_cast<std::uint8_t*>(colours.data());
  config.numGlobalPaletteEntries = static_cast<std::uint16_t>(colours.size());
  config.attrFlags = CGIF_ATTR_IS_ANIMATED;
  config.numLoops = CGIF_INFINITE_LOOP;
  config.width = static_cast<std::uint16_t>(width);
  config.height = static_cast<std::uint16_t>(height);
  config.pWriteFn = collect;
  config.pContext = &encoded_;
  gif_.reset(cgif_newgif(&config));
  flush(gif_ != nullptr);
}

// cgif can find the unchanged pixels itself, but takes longer over that than over compressing.
void GifWriter::add_frame(std::span<const std::uint8_t> pixels) {
  std::ranges::transform(
      pixels, last_frame_, changes_.begin(),
      [same = unchanged_](std::uint8_t now, std::uint8_t before) { return now == before ? same : now; });
  std::ranges::copy(pixels, last_frame_.begin());

  // Delays are whole hundredths of a second, so they vary to keep the rate right on average.
  const auto start_of = [this](std::int64_t frame) { return frame * 100 / frames_per_second_; };
  CGIF_FrameConfig frame{};
  frame.pImageData = changes_.data();
  frame.attrFlags = CGIF_FRAME_ATTR_HAS_SET_TRANS;
  frame.transIndex = unchanged_;
  frame.genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW;
  frame.delay = static_cast<std::uint16_t>(start_of(frames_ + 1) - start_of(frames_));
  ++frames_;
  flush(cgif_addframe(gif_.get(), &frame) == CGIF_OK);
}

void GifWriter::finish() { flush(cgif_close(gif_.release()) == CGIF_OK); }

void GifWriter::flush(bool encoded) {
  if (!encoded) throw InputError("cannot encode the GIF");
  file_.write(encoded_);
  encoded_.clear();
}

}  // namespace lightcone
