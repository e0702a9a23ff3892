#pragma once

// The file behind --checkpoint. docs/checkpoints.md has its layout, which every later release must read.

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "apps/common/command_line.hpp"
#include "core/engines/progress.hpp"

namespace cereal {
class PortableBinaryInputArchive;
class PortableBinaryOutputArchive;
}  // namespace cereal

namespace lightcone::app {

using InputArchive = cereal::PortableBinaryInputArchive;
using OutputArchive = cereal::PortableBinaryOutputArchive;

// All that decides a job's results, by names that a user knows, such as "--rule".
using JobIdentity = std::map<std::string, std::string>;

struct CheckpointOptions {
  std::optional<std::filesystem::path> path;
  std::optional<std::chrono::nanoseconds> interval;

  void declare(Options& options);
};

class Checkpoint {
 public:
  // `identity` is asked for only where there is a path. Throws where that could not be written.
  Checkpoint(CheckpointOptions options, const std::function<JobIdentity()>& identity);

  bool enabled() const { return options_.path.has_value(); }

  // Hands over the saved state, if there is a file. Throws an InputError where that is damaged, is
  // from a later release or is another job's.
  void load(const std::function<void(InputArchive&)>& read) const;

  // All or nothing, and on the disk when it returns. Does nothing without a path.
  void save(const std::function<void(OutputArchive&)>& write);

  Clock::time_point next_save() const { return next_save_; }

 private:
  CheckpointOptions options_;
  JobIdentity identity_;
  Clock::time_point next_save_ = Clock::time_point::max();
};

}  // namespace lightcone::app
