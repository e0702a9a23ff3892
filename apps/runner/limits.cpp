#include "apps/runner/limits.hpp"

#include "apps/common/quantities.hpp"
#include "core/formats/text.hpp"
#include "lightcone/error.hpp"

namespace lightcone::app {

void Limits::declare(Options& options) {
  options.start_group("When to stop");
  options.add("-g,--generations", "N",
              "Advance by exactly N, such as 1000, 1e6 or 2^80; or at most N, with those below",
              [this](const std::string& text) { generations = parse_count(text); });
  options.add("--until", "EVENT",
              "extinct: the first generation with no cells; stable: the first from which all is periodic",
              [this](const std::string& text) {
                for (const SweepStop stop : {SweepStop::extinct, SweepStop::stable}) {
                  if (lower_case(text) == stop_name(stop)) until = stop;
                }
                if (until == SweepStop::none)
                  throw UsageError("expected extinct or stable, not " + excerpt(text));
              });
  options.add("--time-limit", "TIME", "Stop a run after a time such as 30s or 2h, with status 3",
              [this](const std::string& text) { time_limit = parse_duration(text); });

  options.start_group("Output");
  options.add("--every", "N", "Also report at the start and every N generations",
              [this](const std::string& text) {
                every = parse_count(text);
                if (every == 0) throw UsageError("must be 1 or more");
              });
}

BigInt Limits::cap() const { return uncapped() ? max_count() : generations.value_or(0); }

JobIdentity Limits::identity() const {
  return {{"-g", uncapped() ? "" : cap().get_str()},
          {"--until", until == SweepStop::none ? "" : std::string(stop_name(until))}};
}

std::string_view stop_name(SweepStop stop) {
  switch (stop) {
    case SweepStop::none: return "generations";
    case SweepStop::extinct: return "extinct";
    case SweepStop::stable: return "stable";
  }
  return {};
}

}  // namespace lightcone::app
