#include "apps/viewer/exporter.hpp"

#include <fmt/core.h>

#include "lightcone/error.hpp"

namespace lightcone {

void Exporter::start(Pattern pattern, PictureOptions options, std::filesystem::path path) {
  if (busy()) throw UsageError("another picture is still being written");
  percent_ = 0;
  options.on_progress = [this](int percent) {
    if (percent_.exchange(percent) != percent) job_.wake();
  };
  job_.start([pattern = std::move(pattern), options = std::move(options),
              path = std::move(path)](const StopCondition& stop) mutable {
    options.stop = stop;
    const std::optional<PictureSummary> made = write_picture(std::move(pattern), options, path);
    if (!made) return std::string("The export was cancelled");
    return fmt::format("Wrote {} ({} × {})", path.string(), made->width, made->height);
  });
}

}  // namespace lightcone
