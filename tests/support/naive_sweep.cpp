#include "tests/support/naive_sweep.hpp"

#include <fmt/core.h>

#include "core/pattern/soup.hpp"
#include "tests/support/naive.hpp"

std::ostream& lightcone::operator<<(std::ostream& out, const SweepResult& result) {
  return out << fmt::format("stop {} at {}, period {}, population {}, box {},{} {}x{}, {} reports",
                            static_cast<int>(result.stop), result.generation, result.period,
                            result.population, result.box.x, result.box.y, result.box.width,
                            result.box.height, result.reports.size());
}

namespace lightcone::test {

SweepJob job_for(const std::string& rule_name, std::int64_t cap, SweepStop until, std::int64_t every) {
  const Rule rule = Rule::parse(rule_name);
  const Topology& grid = rule.topology;
  return {rule, grid.width, grid.height, cap, until, every};
}

std::vector<SweepSoup> seeds(int count, double density) {
  std::vector<SweepSoup> soups(count, {0, density});
  for (int index = 0; index < count; ++index) soups[index].seed = index + 1;
  return soups;
}

SweepResult naive_sweep(const SweepJob& job, const SweepSoup& soup) {
  const Rule& rule = job.rule;
  std::vector<CellMap> history{
      to_map(make_soup({job.soup_width, job.soup_height, soup.density, soup.seed}, rule, 1 << 30).cells)};
  SweepResult result;
  for (std::int64_t now = 0;; ++now) {
    const int stride = rule.flashes() ? 2 : 1;
    std::int64_t first = now % stride;
    while (history[first] != history.back()) first += stride;
    if (job.until == SweepStop::extinct && history.back().empty()) {
      result = {SweepStop::extinct, now};
    } else if (job.until == SweepStop::stable && first < now) {
      result = {SweepStop::stable, first, now - first};
    } else if (now == job.cap) {
      result = {SweepStop::none, now};
    } else {
      history.push_back(naive_advance(history.back(), rule, 1, static_cast<int>(now)));
      continue;
    }
    break;
  }
  result.population = history[result.generation].size();
  result.box = bounds_of(history[result.generation]);
  for (std::int64_t generation = 0; job.every != 0 && generation <= result.generation;
       generation += job.every) {
    result.reports.push_back({history[generation].size(), bounds_of(history[generation])});
  }
  return result;
}

}  // namespace lightcone::test
