#include "apps/runner/jobs/growing_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "core/formats/output_file.hpp"
#include "lightcone/error.hpp"

namespace lightcone::app {

GrowingFile::GrowingFile(std::filesystem::path path, const Checksum& kept)
    : path_(std::move(path)), sum_(kept) {
  if (kept.bytes != 0 && Checksum::of_file(path_, kept.bytes) != kept) {
    throw InputError(
        path_.string() +
        ": the rows that the checkpoint has counted are missing or changed. To start again, remove "
        "the checkpoint");
  }
  std::error_code ignored;
  if (std::filesystem::exists(path_, ignored)) {
    open();
  } else {
    OutputFile::require_writable(path_);
  }
}

GrowingFile::~GrowingFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

void GrowingFile::open() {
  descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOCTTY, 0666);
  if (descriptor_ < 0) fail(errno);
  ordinary_ = std::filesystem::is_regular_file(path_);
  // Some file systems have no locks, and that is no reason to stop.
  if (ordinary_ && ::flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    ::close(std::exchange(descriptor_, -1));
    throw InputError(fmt::format("cannot write {}: another job is writing it", path_.string()));
  }
}

void GrowingFile::append(std::string_view piece) {
  if (descriptor_ < 0) open();
  if (!std::exchange(begun_, true) && !cut_back()) fail(errno);
  for (std::string_view rest = piece; !rest.empty();) {
    const ssize_t count = ::write(descriptor_, rest.data(), rest.size());
    if (count < 0) {
      const int error = errno;
      cut_back();
      fail(error);
    }
    rest.remove_prefix(count);
  }
  sum_.add(piece);
}

Checksum GrowingFile::make_durable() {
  append({});
  if (ordinary_ && ::fsync(descriptor_) != 0) fail(errno);
  return sum_;
}

bool GrowingFile::cut_back() const {
  return !ordinary_ || ::ftruncate(descriptor_, static_cast<off_t>(sum_.bytes)) == 0;
}

void GrowingFile::fail(int error) const {
  throw InputError(
      fmt::format("cannot write {}: {}", path_.string(), std::generic_category().message(error)));
}

}  // namespace lightcone::app
