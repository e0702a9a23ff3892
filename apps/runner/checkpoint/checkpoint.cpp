#include "apps/runner/checkpoint/checkpoint.hpp"

#include <fmt/core.h>

#include <fstream>

#include "apps/common/quantities.hpp"
#include "apps/runner/checkpoint/archive.hpp"
#include "apps/runner/checkpoint/file_checksum.hpp"
#include "core/formats/output_file.hpp"
#include "core/formats/text.hpp"
#include "lightcone/error.hpp"

namespace lightcone::app {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view signature = "lightcone checkpoint ";
constexpr int version = 1;
constexpr std::chrono::seconds usual_interval{60};

std::string trailer_for(const Checksum& sum) { return fmt::format("\n{:08x}\n", sum.crc); }

class SummedOutput final : public std::streambuf {
 public:
  explicit SummedOutput(const fs::path& path) : file_(path) {}

  void commit() {
    file_.write(trailer_for(sum_));
    file_.commit();
  }

 private:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override {
    const std::string_view piece(bytes, count);
    sum_.add(piece);
    file_.write(piece);
    return count;
  }

  OutputFile file_;
  Checksum sum_;
};

std::string read_text(std::istream& file, std::size_t size) {
  std::string text(size, '\0');
  file.read(text.data(), std::ssize(text));
  return text;
}

bool has_right_checksum(const fs::path& path) {
  const std::size_t trailer_size = trailer_for({}).size();
  const std::uint64_t summed = fs::file_size(path) - trailer_size;
  std::ifstream file(path, std::ios::binary);
  file.seekg(static_cast<std::streamoff>(summed));
  return read_text(file, trailer_size) == trailer_for(Checksum::of_file(path, summed));
}

std::optional<std::string> first_difference(JobIdentity saved, JobIdentity wanted) {
  if (saved["command"] != wanted["command"]) return "it was made by `" + saved["command"] + "`";
  for (const JobIdentity& each : {saved, wanted}) {
    for (const auto& [name, ignored] : each) {
      if (saved[name] == wanted[name]) continue;
      const auto shown = [](const std::string& text) { return text.empty() ? "none" : excerpt(text); };
      return fmt::format("it has {} {}, not {}", name, shown(saved[name]), shown(wanted[name]));
    }
  }
  return std::nullopt;
}

}  // namespace

void CheckpointOptions::declare(Options& options) {
  options.add("--checkpoint", "FILE",
              "Save progress on a timer and on signals; the same command goes on from it",
              [this](const std::string& text) { path = text; });
  options.add("--checkpoint-interval", "TIME", "The time between two saves (60s)",
              [this](const std::string& text) { interval = parse_duration(text); });
}

Checkpoint::Checkpoint(CheckpointOptions options, const std::function<JobIdentity()>& identity)
    : options_(std::move(options)) {
  if (!options_.path) {
    if (options_.interval) throw UsageError("--checkpoint-interval needs --checkpoint");
    return;
  }
  const fs::path& path = *options_.path;
  if (OutputFile::is_standard_output(path) || (fs::exists(path) && !fs::is_regular_file(path))) {
    throw UsageError("--checkpoint: " + path.string() + " is not an ordinary file");
  }
  OutputFile::require_writable(path);
  identity_ = identity();
  next_save_ = Clock::now() + options_.interval.value_or(usual_interval);
}

void Checkpoint::load(const std::function<void(InputArchive&)>& read) const {
  if (!options_.path || !fs::exists(*options_.path)) return;
  const fs::path& path = *options_.path;
  const auto refusal = [&](std::string_view cause) {
    return InputError(fmt::format("{}: {}. It is left as it is; to start again, remove it or name another",
                                  path.string(), cause));
  };
  std::ifstream file(path, std::ios::binary);
  if (!file) throw refusal("the checkpoint cannot be read");
  if (read_text(file, signature.size()) != signature)
    throw refusal("this is not a checkpoint, or is damaged");
  if (!has_right_checksum(path)) throw refusal("the checkpoint is damaged: its checksum is wrong");
  std::string saved_version;
  std::getline(file, saved_version);
  if (saved_version != std::to_string(version)) {
    throw refusal("the checkpoint is from a later release, with the version " + excerpt(saved_version));
  }
  try {
    InputArchive archive(file);
    JobIdentity saved;
    archive(saved);
    if (const auto difference = first_difference(saved, identity_)) {
      throw refusal("the checkpoint is from another job: " + *difference);
    }
    read(archive);
  } catch (const cereal::Exception&) {
    throw refusal("the checkpoint is damaged");
  }
}

void Checkpoint::save(const std::function<void(OutputArchive&)>& write) {
  if (!options_.path) return;
  const Clock::time_point start = Clock::now();
  SummedOutput output(*options_.path);
  const std::string header = fmt::format("{}{}\n", signature, version);
  output.sputn(header.data(), std::ssize(header));
  std::ostream stream(&output);
  OutputArchive archive(stream);
  archive(identity_);
  write(archive);
  output.commit();

  // Unless the user has chosen, a large state is saved less often, to cost a tenth of the time at most.
  const Clock::time_point end = Clock::now();
  next_save_ = end + options_.interval.value_or(std::max<Clock::duration>(usual_interval, 9 * (end - start)));
}

}  // namespace lightcone::app
