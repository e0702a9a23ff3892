#pragma once

#include <atomic>
#include <future>
#include <thread>

#include "render/picture.hpp"

namespace lightcone {

// Writes one picture at a time in the background.
class Exporter {
 public:
  // `wake` is called on the background thread at each percent, and at the end.
  explicit Exporter(std::function<void()> wake) : wake_(std::move(wake)) {}
  ~Exporter() { cancel(); }

  void start(Pattern pattern, PictureOptions options, std::filesystem::path path);
  void cancel() { cancelled_ = true; }

  bool busy() const { return outcome_.valid(); }
  int percent_done() const { return percent_; }

  // Once it has ended, says what it made or throws why it could not.
  std::optional<std::string> collect();

 private:
  std::function<void()> wake_;
  std::atomic<bool> cancelled_ = false;
  std::atomic<int> percent_ = 0;
  std::future<std::string> outcome_;
  std::jthread thread_;
};

}  // namespace lightcone
