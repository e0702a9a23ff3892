#include "apps/runner/run_report.hpp"

#include <cmath>

namespace lightcone::app {
namespace {

constexpr std::int64_t max_side_of_drawn_grid = 200;
constexpr std::int64_t max_drawn_cells = std::int64_t{1} << 24;

char letter_for(int state) { return state <= 24 ? static_cast<char>('A' + state - 1) : '+'; }

}  // namespace

std::string_view stop_name(StopReason reason) {
  switch (reason) {
    case StopReason::generations: return stop_name(SweepStop::none);
    case StopReason::extinct: return stop_name(SweepStop::extinct);
    case StopReason::time_limit: return "time-limit";
    case StopReason::interrupted: return "interrupted";
  }
  return {};
}

RunReport report_on(Simulation& simulation, std::optional<std::string_view> stop, Clock::duration stepping) {
  return {simulation.rule_name(),
          simulation.engine_name(),
          simulation.generation(),
          simulation.population(),
          simulation.bounding_box(),
          stop,
          std::nullopt,
          stepping};
}

std::vector<Column> run_columns(const Limits& limits) {
  std::vector<Column> columns{{"rule", -6},       {"engine", -8},      {"generation", 10},
                              {"population", 10}, {"bbox", -26, true}, {"stop", -11}};
  if (limits.until == SweepStop::stable)
    columns.push_back({.name = "period", .width = 6, .is_optional = true});
  columns.push_back({"seconds"});
  return columns;
}

void append_run_row(std::vector<Value>& row, const RunReport& report, const Limits& limits) {
  row.emplace_back(report.rule);
  row.emplace_back(report.engine);
  row.emplace_back(report.generation);
  row.emplace_back(report.population);
  row.emplace_back(report.box);
  row.emplace_back(report.stop);
  if (limits.until == SweepStop::stable) row.emplace_back(report.period);
  row.emplace_back(std::round(report.stepping.count() * 1e6) / 1e6);
}

std::optional<std::vector<std::string>> draw_cells(Simulation& simulation) {
  const Topology& grid = simulation.rule().topology;
  const bool small_grid = grid.finite() && std::max(grid.width, grid.height) <= max_side_of_drawn_grid;
  const Box box = small_grid ? Box::of(grid.bounds()) : simulation.bounding_box().value_or(Box{});
  if (box.width * box.height > max_drawn_cells) return std::nullopt;

  const Rect frame{0, 0, box.width.get_si(), box.height.get_si()};
  const int states = simulation.rule().states();
  std::vector<std::string> lines(frame.height, std::string(frame.width, '.'));
  simulation.engine().for_each_block(
      box.corner(), frame, [&](ConstBitmap bitmap, const Rect& area, Point at) {
        const Point shift = at - area.corner();
        for_each_occupied(bitmap, area, [&](Point cell) {
          lines[cell.y + shift.y][cell.x + shift.x] = states == 2 ? 'O' : letter_for(bitmap.state(cell));
        });
      });
  return lines;
}

}  // namespace lightcone::app
