#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/analysis/rule_range.hpp"
#include "core/simulation.hpp"

namespace lightcone {

struct ObjectCount {
  std::string apgcode;  // empty in rules with more than two states
  std::string name;     // empty where it has none
  std::int64_t period = 1;
  std::uint64_t count = 0;
};

// What a pattern is. A field is null, or empty, where it does not apply.
struct Analysis {
  // "still life", "oscillator" or "spaceship" where it repeats as a whole from the start, and
  // "constellation" where its parts do. "methuselah" where it settles later, after 100 generations
  // or more, and "transient" sooner. "gun", "linear growth" or "growth" where it keeps growing.
  // Otherwise "empty", or "unknown" within the cap.
  std::string kind = "unknown";

  std::optional<BigInt> period;  // of what it settles into, or of a gun or linear growth
  std::optional<Point> shift;    // in one period, where it repeats as a whole
  std::string speed;             // such as "c/4 diagonal"
  std::string apgcode;
  std::string name;
  std::optional<std::int64_t> lifespan;
  std::optional<BigInt> population;                 // at the lifespan
  std::optional<std::vector<ObjectCount>> objects;  // at the lifespan, most common first
  std::optional<RuleRange> rules;
};

struct AnalysisOptions {
  std::int64_t cap = 1'000'000;
  SimulationOptions simulation;
  StopCondition stop;
  std::function<void(std::int64_t)> on_progress;  // hears the generations searched
};

// Null where the stop condition was met first. Throws as Simulation does.
std::optional<Analysis> analyse(const Pattern& pattern, const AnalysisOptions& options = {});

// Labels and their text, for people. A list goes on under empty labels.
using Description = std::vector<std::pair<std::string, std::string>>;
Description describe(const Analysis& analysis);

// Such as "c/4 diagonal", "2c/5 orthogonal" or "(2,1)c/6 oblique".
std::string describe_speed(Point shift, std::int64_t period);

}  // namespace lightcone
