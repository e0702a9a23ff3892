#include "apps/viewer/exporter.hpp"

#include <fmt/core.h>

#include "core/base/error.hpp"

namespace lightcone {

void Exporter::start(Pattern pattern, PictureOptions options, std::filesystem::path path) {
  if (busy()) throw UsageError("another picture is still being written");
  cancelled_ = false;
  percent_ = 0;
  options.stop.interrupt = &cancelled_;
  options.on_progress = [this](double share) {
    const auto percent = static_cast<int>(100 * share);
    if (percent_.exchange(percent) != percent) wake_();
  };
  std::packaged_task<std::string()> task(
      [pattern = std::move(pattern), options = std::move(options), path = std::move(path)] {
        const std::optional<PictureSummary> made = write_picture(pattern, options, path);
        if (!made) return std::string("The export was cancelled");
        return fmt::format("Wrote {} ({} × {})", path.string(), made->width, made->height);
      });
  outcome_ = task.get_future();
  thread_ = std::jthread([this, task = std::move(task)]() mutable {
    task();
    wake_();
  });
}

std::optional<std::string> Exporter::collect() {
  if (!busy() || outcome_.wait_for(Clock::duration::zero()) != std::future_status::ready) return std::nullopt;
  return outcome_.get();
}

}  // namespace lightcone
