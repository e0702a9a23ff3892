#pragma once

#include <filesystem>
#include <string_view>

#include "lightcone/error.hpp"

struct gzFile_s;

namespace lightcone {

// "cannot write PATH: cause".
InputError write_error(const std::filesystem::path& path, std::string_view cause);

// A file that appears whole or not at all. The bytes go to a hidden neighbour, which `commit`
// flushes to the disk and renames. A symbolic link is followed and kept, and a file that is
// replaced keeps its mode and, where allowed, its owner.
//
// What cannot be replaced is written in place: a device, a pipe, an open descriptor such as
// /dev/stdout, or "-" for standard output. Every failure is an InputError that names the path.
class OutputFile {
 public:
  enum class Compression { none, gzip };

  explicit OutputFile(std::filesystem::path path, Compression compression = Compression::none);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  // Without a `commit`, leaves any earlier file as it was.
  ~OutputFile();

  void write(std::string_view bytes);
  void commit();

  // Throws what the constructor would, and changes nothing.
  static void require_writable(const std::filesystem::path& path);

  // Whether bytes written to `path` would arrive on this process's standard output.
  static bool is_standard_output(const std::filesystem::path& path);

 private:
  void open();
  void discard();

  std::filesystem::path path_;       // as the user gave it
  std::filesystem::path target_;     // with links followed
  std::filesystem::path temporary_;  // empty when writing in place
  int descriptor_ = -1;
  gzFile_s* stream_ = nullptr;
};

}  // namespace lightcone
