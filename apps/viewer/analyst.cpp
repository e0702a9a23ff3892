#include "apps/viewer/analyst.hpp"

#include "apps/viewer/failure.hpp"

namespace lightcone {

void Analyst::start(Pattern pattern, SimulationOptions options) {
  findings_.reset();
  job_.start([pattern = std::move(pattern), options = std::move(options)](const StopCondition& stop) {
    if (stop.met()) return Description();
    const std::optional<Analysis> found = analyse(pattern, {.simulation = options, .stop = stop});
    Description lines = found ? describe(*found) : Description();
    lines.emplace(lines.begin(), "generation", pattern.generation.get_str());
    return lines;
  });
}

void Analyst::cancel() {
  findings_.reset();
  job_.abandon();
}

bool Analyst::collect() {
  std::optional<Description> lines;
  if (const auto failure = failure_of([&] { lines = job_.collect(); }))
    lines = Description{{"failed", *failure}};
  if (lines) findings_ = std::make_shared<const Description>(std::move(*lines));
  return lines.has_value();
}

}  // namespace lightcone
