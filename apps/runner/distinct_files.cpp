#include "apps/runner/distinct_files.hpp"

#include <vector>

#include "lightcone/error.hpp"

namespace lightcone::app {

namespace fs = std::filesystem;

void require_distinct(std::initializer_list<std::optional<fs::path>> paths) {
  std::vector<fs::path> seen;
  for (const auto& path : paths) {
    std::error_code ignored;
    if (!path || *path == "-" || (fs::exists(*path, ignored) && !fs::is_regular_file(*path, ignored)))
      continue;
    const fs::path real = fs::weakly_canonical(fs::absolute(*path, ignored), ignored);
    for (const fs::path& other : seen) {
      if (!real.empty() && (other == real || fs::equivalent(other, real, ignored))) {
        throw UsageError(path->string() + " is named for two purposes, and one would overwrite the other");
      }
    }
    seen.push_back(real);
  }
}

}  // namespace lightcone::app
