#pragma once

#include <cstdint>
#include <span>

#include "core/formats/output_file.hpp"

namespace lightcone {

// `rgb` has three bytes for each pixel, row by row.
void write_png(std::span<const std::uint8_t> rgb, int width, int height, OutputFile& file);

}  // namespace lightcone
