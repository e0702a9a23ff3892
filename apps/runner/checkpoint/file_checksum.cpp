#include "apps/runner/checkpoint/file_checksum.hpp"

#include <zlib.h>

#include <array>
#include <fstream>

namespace lightcone::app {

void Checksum::add(std::string_view more) {
  if (more.empty()) return;  // zlib takes a null pointer as a request to start again
  bytes += more.size();
  crc = crc32_z(crc, reinterpret_cast<const Bytef*>(more.data()), more.size());
}

Checksum Checksum::of_file(const std::filesystem::path& path, std::uint64_t most) {
  Checksum sum;
  std::array<char, 1 << 16> buffer;
  for (std::ifstream file(path, std::ios::binary); file && sum.bytes < most;) {
    file.read(buffer.data(), static_cast<std::streamsize>(std::min(buffer.size(), most - sum.bytes)));
    sum.add({buffer.data(), static_cast<std::size_t>(file.gcount())});
  }
  return sum;
}

}  // namespace lightcone::app
