#include "tests/support/naive_sweep.hpp"

#include "core/pattern/soup.hpp"
#include "tests/support/naive.hpp"

namespace lightcone::test {

SweepResult naive_sweep(const SweepJob& job, const SweepSoup& soup) {
  const Rule rule(job.counts, job.topology);
  std::vector<CellMap> history{
      to_map(make_soup({job.soup_width, job.soup_height, soup.density, soup.seed}, rule, 1 << 30).cells)};
  SweepResult result;
  for (std::int64_t now = 0;; ++now) {
    const std::int64_t first = std::ranges::find(history, history.back()) - history.begin();
    if (job.until == SweepStop::extinct && history.back().empty()) {
      result = {SweepStop::extinct, now};
    } else if (job.until == SweepStop::stable && first < now) {
      result = {SweepStop::stable, first, now - first};
    } else if (now == job.cap) {
      result = {SweepStop::none, now};
    } else {
      history.push_back(naive_advance(history.back(), rule, 1));
      continue;
    }
    break;
  }
  result.population = history[result.generation].size();
  result.box = bounds_of(history[result.generation]);
  for (std::int64_t generation = 0; job.every != 0 && generation <= result.generation;
       generation += job.every) {
    result.populations.push_back(history[generation].size());
  }
  return result;
}

}  // namespace lightcone::test
