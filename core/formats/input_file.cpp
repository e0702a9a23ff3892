#include "core/formats/input_file.hpp"

#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <memory>
#include <system_error>

namespace lightcone {
namespace {

// Deflate reaches 1,032 to 1 on one repeated byte, but about 300 on a repeated line of RLE.
constexpr std::int64_t max_expansion = 500;
constexpr std::int64_t size_of_any_expansion = std::int64_t{16} << 20;

PlacedError system_failure() { return PlacedError(std::generic_category().message(errno)); }

std::size_t read_some(gzFile file, char* buffer, std::size_t size) {
  const std::size_t count = gzfread(buffer, 1, size, file);
  int status = Z_OK;
  gzerror(file, &status);
  if (status == Z_ERRNO) throw system_failure();
  if (status == Z_BUF_ERROR) throw PlacedError("the gzip data is truncated");
  if (status != Z_OK) throw PlacedError("the gzip data is damaged");
  if (gztell(file) > size_of_any_expansion) {
    const std::int64_t packed = gzoffset(file);  // unknown for a pipe
    if (packed > 0 && gztell(file) / packed > max_expansion) {
      throw PlacedError(
          "the gzip data expands more than 500-fold, past 16 MiB; unpack it first if it is genuine");
    }
  }
  return count;
}

}  // namespace

ByteSource open_input_file(const std::filesystem::path& path) {
  gzFile opened = path == "-" ? gzdopen(::dup(STDIN_FILENO), "r") : gzopen(path.c_str(), "re");
  if (opened == nullptr) throw system_failure();
  return [file = std::shared_ptr<gzFile_s>(opened, gzclose)](char* buffer, std::size_t size) {
    return read_some(file.get(), buffer, size);
  };
}

}  // namespace lightcone
