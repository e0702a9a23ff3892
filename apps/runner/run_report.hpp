#pragma once

#include <optional>
#include <string_view>

#include "apps/runner/limits.hpp"
#include "apps/runner/table.hpp"
#include "core/simulation.hpp"

namespace lightcone::app {

// The name in the `stop` field.
std::string_view stop_name(StopReason reason);

// What `run` says of a generation. `engine` and `stop` are static text.
struct RunReport {
  std::string rule;
  std::string_view engine;
  BigInt generation;
  BigInt population;
  std::optional<Box> box;
  std::optional<std::string_view> stop;  // empty for a generation on the way
  std::optional<BigInt> period;
  std::chrono::duration<double> stepping{};
};

RunReport report_on(Simulation& simulation, std::optional<std::string_view> stop, Clock::duration stepping);

// There is a period only under --until stable.
std::vector<Column> run_columns(const Limits& limits);
void append_run_row(std::vector<Value>& row, const RunReport& report, const Limits& limits);

// The cells as lines of text: the whole of a small grid, and otherwise the bounding box. Empty
// where they are too many to draw.
std::optional<std::vector<std::string>> draw_cells(Simulation& simulation);

}  // namespace lightcone::app
