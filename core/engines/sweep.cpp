#include "core/engines/sweep.hpp"

#include "core/pattern/soup.hpp"
#include "lightcone/error.hpp"

namespace lightcone {

void require_valid(const SweepJob& job, std::span<const SweepSoup> soups) {
  if (!job.rule.topology.finite()) throw UsageError("a sweep needs a finite grid, such as B3/S23:T256,256");
  if (job.cap < 0 || job.cap > SweepJob::max_cap) {
    throw UsageError("a sweep's number of generations must be from 0 to 2^60");
  }
  if (job.every < 0) throw UsageError("the generations between reports cannot be negative");
  for (const SweepSoup& soup : soups) {
    require_valid(Soup{job.soup_width, job.soup_height, soup.density, soup.seed}, job.rule.topology);
  }
}

}  // namespace lightcone
