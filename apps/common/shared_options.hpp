#pragma once

// The options that mean the same in every command and in the viewer.

#include <optional>
#include <string>

#include "apps/common/command_line.hpp"
#include "apps/common/quantities.hpp"
#include "core/formats/pattern_file.hpp"
#include "core/simulation.hpp"

namespace lightcone::app {

// --engine, --threads, --simd and --memory.
void declare_simulation_options(Options& options, SimulationOptions& chosen);

// --rules-dir.
void declare_rule_folders(Options& options, ReadOptions& chosen);

// What to start from: PATTERN, or --soup with --density and --seed; --rule and --rules-dir.
struct StartOptions {
  std::optional<std::string> source;
  std::optional<Dimensions> soup;
  std::optional<double> density;
  std::optional<std::uint64_t> seed;
  ReadOptions reading;

  void declare(Options& options);

  bool given() const { return source || soup; }

  // `memory` is that of SimulationOptions. Throws a UsageError unless exactly one start is given.
  Pattern load(std::uint64_t memory = 0) const;

  // The same, but it leaves a soup for the Simulation to make.
  Start prepare(std::uint64_t memory = 0) const;
};

}  // namespace lightcone::app
