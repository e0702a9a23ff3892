#pragma once

#include <filesystem>

#include "core/formats/text_input.hpp"

namespace lightcone {

// The bytes of a file, unpacked where it is gzipped. "-" is standard input. This and the source
// throw a PlacedError where the file is missing, damaged, or a gzip bomb.
ByteSource open_input_file(const std::filesystem::path& path);

}  // namespace lightcone
