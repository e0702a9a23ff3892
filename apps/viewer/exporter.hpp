#pragma once

#include "apps/viewer/background_job.hpp"
#include "render/picture.hpp"

namespace lightcone {

// Writes one picture at a time in the background.
class Exporter {
 public:
  // `wake` is called on the background thread at each percent, and at the end.
  explicit Exporter(std::function<void()> wake) : job_(std::move(wake)) {}

  void start(Pattern pattern, PictureOptions options, std::filesystem::path path);
  void cancel() { job_.cancel(); }

  bool busy() const { return job_.busy(); }
  int percent_done() const { return percent_; }

  // Once it has ended, says what it made or throws why it could not.
  std::optional<std::string> collect() { return job_.collect(); }

 private:
  std::atomic<int> percent_ = 0;
  BackgroundJob<std::string> job_;
};

}  // namespace lightcone
