#pragma once

#include <optional>

#include "apps/common/command_line.hpp"
#include "apps/runner/checkpoint/checkpoint.hpp"
#include "core/base/big_int.hpp"
#include "core/engines/sweep_stop.hpp"

namespace lightcone::app {

// Where a run ends, and how often it reports on the way.
struct Limits {
  std::optional<BigInt> generations;
  SweepStop until = SweepStop::none;
  std::optional<std::chrono::nanoseconds> time_limit;
  std::optional<BigInt> every;

  // -g, --until and --time-limit; and then --every, as the first of the group "Output".
  void declare(Options& options);

  bool uncapped() const { return !generations && (until != SweepStop::none || time_limit); }
  BigInt cap() const;

  // The part that decides where a run ends.
  JobIdentity identity() const;
};

// The name in --until and in the `stop` field.
std::string_view stop_name(SweepStop stop);

}  // namespace lightcone::app
