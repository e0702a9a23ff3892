#pragma once

#include <optional>
#include <string_view>

#include "apps/runner/table.hpp"
#include "core/simulation.hpp"

namespace lightcone::app {

// The name in the `stop` field.
std::string_view stop_name(StopReason reason);

// The fields that `run` reports for a generation. `stop` is empty for one on the way.
std::vector<Column> run_columns();
std::vector<Value> run_row(Simulation& simulation, std::optional<std::string_view> stop,
                           Clock::duration stepping);

// The cells as lines of text: the whole of a small grid, and otherwise the bounding box. Empty
// where they are too many to draw.
std::optional<std::vector<std::string>> draw_cells(Simulation& simulation);

}  // namespace lightcone::app
