#include "core/formats/output_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <optional>
#include <system_error>
#include <utility>

#include "core/formats/text.hpp"
#include "lightcone/error.hpp"

namespace lightcone {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& path, int error = errno) {
  throw write_error(path, std::generic_category().message(error));
}

fs::path folder_of(const fs::path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

struct Destination {
  fs::path path;
  std::optional<int> descriptor;  // one that the process already has open
  std::optional<struct stat> existing;

  bool in_place() const { return descriptor || (existing && !S_ISREG(existing->st_mode)); }
};

// Links are followed one by one, since the last may dangle, and since /dev/stdout must end at the
// descriptor and not at the file that the shell has opened on it.
Destination find_destination(const fs::path& given) {
  if (given == "-") return {given, STDOUT_FILENO, {}};
  constexpr int max_links = 40;
  fs::path path = given;
  std::error_code error;
  for (int links = 0;; ++links) {
    if (fs::equivalent(folder_of(path), "/dev/fd", error)) {
      if (const auto number = parse_number<int>(path.filename().native())) return {path, number, {}};
    }
    const fs::path next = fs::read_symlink(path, error);
    if (error) break;
    if (links == max_links) fail(given, ELOOP);
    path = folder_of(path) / next;
  }
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) {
    if (errno != ENOENT || !path.has_filename()) fail(given);
    return {path, {}, {}};
  }
  if (S_ISDIR(status.st_mode)) fail(given, EISDIR);
  if (::access(path.c_str(), W_OK) != 0) fail(given);
  return {path, {}, status};
}

// Makes a rename durable. Some file systems cannot, and the file is in place either way.
void flush_folder(const fs::path& folder) {
  const int descriptor = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;
  ::fsync(descriptor);
  ::close(descriptor);
}

}  // namespace

InputError write_error(const fs::path& path, std::string_view cause) {
  return InputError(
      fmt::format("cannot write {}: {}", path == "-" ? "standard output" : path.string(), cause));
}

OutputFile::OutputFile(fs::path path, Compression compression) : path_(std::move(path)) {
  try {
    open();
    // zlib closes its own copy. Level 1 is several times as fast as the default, and T is no gzip.
    stream_ =
        gzdopen(::fcntl(descriptor_, F_DUPFD_CLOEXEC, 0), compression == Compression::gzip ? "w1" : "wT");
    if (stream_ == nullptr) fail(path_);
  } catch (...) {
    discard();
    throw;
  }
}

OutputFile::~OutputFile() { discard(); }

void OutputFile::open() {
  const Destination destination = find_destination(path_);
  target_ = destination.path;
  if (destination.in_place()) {
    descriptor_ = destination.descriptor ? ::fcntl(*destination.descriptor, F_DUPFD_CLOEXEC, 0)
                                         : ::open(target_.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY);
    if (descriptor_ < 0) fail(path_);
    return;
  }
  for (int attempt = 0; descriptor_ < 0; ++attempt) {
    const fs::path name = folder_of(target_) / fmt::format(".lightcone-{}-{}.tmp", ::getpid(), attempt);
    descriptor_ =
        ::open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, destination.existing ? 0600 : 0666);
    if (descriptor_ >= 0) temporary_ = name;
    if (descriptor_ < 0 && errno != EEXIST) fail(path_);
  }
  if (const auto& old = destination.existing) {
    // Only root may give a file away, and some file systems have neither owners nor modes.
    std::ignore = ::fchown(descriptor_, -1, old->st_gid);
    std::ignore = ::fchown(descriptor_, old->st_uid, -1);
    ::fchmod(descriptor_, old->st_mode & 07777);
  }
}

void OutputFile::discard() {
  if (stream_ != nullptr) gzclose(stream_);
  if (descriptor_ >= 0) ::close(descriptor_);
  if (!temporary_.empty()) ::unlink(temporary_.c_str());
}

void OutputFile::write(std::string_view bytes) {
  if (gzfwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail(path_);
}

void OutputFile::commit() {
  if (gzclose(std::exchange(stream_, nullptr)) != Z_OK) fail(path_);
  if (!temporary_.empty() && ::fsync(descriptor_) != 0) fail(path_);
  if (::close(std::exchange(descriptor_, -1)) != 0) fail(path_);
  if (temporary_.empty()) return;
  if (::rename(temporary_.c_str(), target_.c_str()) != 0) fail(path_);
  temporary_.clear();
  flush_folder(folder_of(target_));
}

void OutputFile::require_writable(const fs::path& path) {
  // A named pipe is not opened on trial: closing it would end its reader's input.
  const Destination destination = find_destination(path);
  if (destination.descriptor || !destination.in_place()) const OutputFile trial(path);
}

bool OutputFile::is_standard_output(const fs::path& path) {
  return find_destination(path).descriptor == STDOUT_FILENO;
}

}  // namespace lightcone
