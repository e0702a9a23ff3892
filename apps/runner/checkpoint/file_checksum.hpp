#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace lightcone::app {

// The length and the CRC-32 of some bytes.
struct Checksum {
  std::uint64_t bytes = 0;
  std::uint32_t crc = 0;

  void add(std::string_view more);

  // Of as many of the file's first `most` bytes as can be read.
  static Checksum of_file(const std::filesystem::path& path, std::uint64_t most = ~std::uint64_t{0});

  friend bool operator==(const Checksum&, const Checksum&) = default;
};

}  // namespace lightcone::app
