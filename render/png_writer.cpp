#include "render/png_writer.hpp"

#include <png.h>

#include <memory>
#include <string>

#include "lightcone/error.hpp"

namespace lightcone {

void write_png(const void* pixels, std::span<const Rgb> colours, int width, int height, OutputFile& file) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = width;
  image.height = height;
  image.format = colours.empty() ? PNG_FORMAT_RGB : PNG_FORMAT_RGB_COLORMAP;
  image.colormap_entries = colours.size();
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  const auto bytes = std::make_unique_for_overwrite<char[]>(size);
  if (png_image_write_to_memory(&image, bytes.get(), &size, 0, pixels, 0, colours.data()) == 0) {
    throw InputError(std::string("cannot encode the PNG: ") + image.message);
  }
  file.write({bytes.get(), size});
}

}  // namespace lightcone
