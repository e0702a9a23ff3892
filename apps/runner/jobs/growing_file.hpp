#pragma once

#include <filesystem>

#include "apps/runner/checkpoint/file_checksum.hpp"

namespace lightcone::app {

// A file that others may read while pieces are added to it. Every failure is an InputError that names it.
class GrowingFile {
 public:
  // The file must begin with the bytes of `kept`. What follows them is cut off at the first `append`,
  // so a job that fails to start loses nothing.
  GrowingFile(std::filesystem::path path, const Checksum& kept);
  GrowingFile(const GrowingFile&) = delete;
  GrowingFile& operator=(const GrowingFile&) = delete;
  ~GrowingFile();

  // Where this fails, an ordinary file is left with none of the piece.
  void append(std::string_view piece);

  // Waits until all is on the disk.
  Checksum make_durable();

 private:
  void open();
  bool cut_back() const;
  [[noreturn]] void fail(int error) const;

  std::filesystem::path path_;
  Checksum sum_;
  int descriptor_ = -1;
  bool ordinary_ = false;
  bool begun_ = false;
};

}  // namespace lightcone::app
