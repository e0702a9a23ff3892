#pragma once

#include <cstdint>
#include <span>

#include "core/formats/output_file.hpp"
#include "render/theme.hpp"

namespace lightcone {

inline constexpr std::size_t max_png_colours = 256;

// `pixels` go row by row. Each is a byte that indexes `colours`, or an Rgb where there are none.
void write_png(const void* pixels, std::span<const Rgb> colours, int width, int height, OutputFile& file);

}  // namespace lightcone
