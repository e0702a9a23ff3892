#include "apps/runner/batch/summary.hpp"

#include <fmt/core.h>

#include <cmath>

#include "apps/runner/batch/chart.hpp"

namespace lightcone::app {
namespace {

// GMP leaves the conversion of larger numbers to the system.
double ratio(const BigInt& numerator, const BigInt& denominator) {
  mpq_class exact(numerator, denominator);
  exact.canonicalize();
  return exact > 1e300 ? HUGE_VAL : exact.get_d();
}

// Later digits would be noise.
std::optional<double> rounded(std::optional<double> number) {
  if (!number || !std::isfinite(*number)) return std::nullopt;
  return std::stod(fmt::format("{:.8g}", *number));
}

std::string rule_name(const BatchPlan& plan, std::uint64_t setting) {
  const std::optional<Rule>& rule = plan.rule(setting);
  return rule ? rule->name() : "all files";
}

// The share of the grid's cells that are live at the end.
std::optional<double> final_density(const BatchPlan& plan, std::uint64_t setting,
                                    const SettingSummary& sums) {
  const Topology grid = plan.rule(setting).value_or(Rule{}).topology;
  if (!grid.finite() || sums.runs == 0) return std::nullopt;
  return ratio(sums.population.sum, BigInt(grid.width) * grid.height * sums.runs);
}

Chart chart_by_density(const BatchPlan& plan, const Summary& summary, const char* title,
                       Moments SettingSummary::*moments) {
  Chart chart{title, "Density at the start"};
  for (const auto& [setting, sums] : summary) {
    if (sums.runs == 0) continue;
    const std::string name = rule_name(plan, setting);
    if (chart.lines.empty() || chart.lines.back().name != name) chart.lines.push_back({name});
    const double error = (sums.*moments).deviation(sums.runs).value_or(0) / std::sqrt(sums.runs);
    chart.lines.back().points.push_back({plan.density(setting), (sums.*moments).mean(sums.runs), error});
  }
  for (Chart::Line& line : chart.lines) std::ranges::stable_sort(line.points, {}, &Chart::Point::x);
  return chart;
}

Chart chart_over_time(const BatchPlan& plan, const Summary& summary, const BigInt& every) {
  Chart chart{"Mean population", "Generations from the start"};
  const double spacing = ratio(every, 1);
  for (const auto& [setting, sums] : summary) {
    Chart::Line& line = chart.lines.emplace_back(Chart::Line{rule_name(plan, setting)});
    if (plan.has_soups()) line.name += fmt::format(" at {}", plan.density(setting));
    for (const double mean : sums.mean_populations()) {
      line.points.push_back({spacing * static_cast<double>(line.points.size()), mean});
    }
  }
  return chart;
}

}  // namespace

void Moments::add(const BigInt& value) {
  sum += value;
  squares += value * value;
}

double Moments::mean(std::uint64_t count) const { return ratio(sum, count); }

std::optional<double> Moments::deviation(std::uint64_t count) const {
  if (count < 2) return std::nullopt;
  return std::sqrt(ratio(squares * count - sum * sum, BigInt(count) * (count - 1)));
}

void TracePoint::Share::add(const Share& other) {
  population += other.population;
  runs += other.runs;
}

void SettingSummary::add_report(std::size_t index, const BigInt& cells) {
  trace.resize(std::max(trace.size(), index + 1));
  trace[index].running.add({cells, 1});
}

void SettingSummary::add_end(const RunReport& last, std::size_t reports) {
  ++runs;
  const bool is_stable = last.stop == stop_name(SweepStop::stable);
  const bool met_until = is_stable || last.stop == stop_name(SweepStop::extinct);
  stable += is_stable ? 1 : 0;
  extinct += last.population == 0 ? 1 : 0;
  limited += !met_until && last.stop != stop_name(SweepStop::none) ? 1 : 0;
  generation.add(last.generation);
  population.add(last.population);
  if (reports == 0 || !met_until) return;
  trace.resize(std::max(trace.size(), reports + 1));
  trace[reports].ended.add({last.population, 1});
}

void SettingSummary::merge(const SettingSummary& other) {
  for (const auto count : {&SettingSummary::runs, &SettingSummary::errors, &SettingSummary::limited,
                           &SettingSummary::stable, &SettingSummary::extinct}) {
    this->*count += other.*count;
  }
  for (const auto moments : {&SettingSummary::generation, &SettingSummary::population}) {
    (this->*moments).sum += (other.*moments).sum;
    (this->*moments).squares += (other.*moments).squares;
  }
  trace.resize(std::max(trace.size(), other.trace.size()));
  for (std::size_t index = 0; index < other.trace.size(); ++index) {
    trace[index].running.add(other.trace[index].running);
    trace[index].ended.add(other.trace[index].ended);
  }
}

std::vector<double> SettingSummary::mean_populations() const {
  std::vector<double> means;
  TracePoint::Share ended;
  for (const TracePoint& point : trace) {
    // Past the last run's end there is something to show only if that end is of them all.
    if (point.running.runs == 0 && ended.runs + point.ended.runs < runs) break;
    ended.add(point.ended);
    means.push_back(ratio(ended.population + point.running.population, ended.runs + point.running.runs));
  }
  return means;
}

void write_summary(const BatchPlan& plan, const Summary& summary, TableFormat format, const TextSink& sink) {
  int rule_width = 4;
  for (const auto& [setting, sums] : summary)
    rule_width = std::max<int>(rule_width, rule_name(plan, setting).size());
  TableWriter table(format,
                    {{"rule", -rule_width},
                     {"density", -7},
                     {"runs", 8},
                     {"errors", 6},
                     {"stable", 8},
                     {"extinct", 8},
                     {"mean_generation", 15},
                     {"sd_generation", 13},
                     {"mean_population", 15},
                     {"sd_population", 13},
                     {"final_density", 13}},
                    sink);
  for (const auto& [setting, sums] : summary) {
    const auto mean = [count = sums.runs](const Moments& moments) {
      return count != 0 ? rounded(moments.mean(count)) : std::nullopt;
    };
    const bool sought_cycles = plan.limits().until == SweepStop::stable;
    table.write({plan.rule(setting) ? Value(rule_name(plan, setting)) : Value(),
                 plan.has_soups() ? Value(plan.density(setting)) : Value(), sums.runs, sums.errors,
                 sought_cycles ? Value(sums.stable) : Value(), sums.extinct, mean(sums.generation),
                 rounded(sums.generation.deviation(sums.runs)), mean(sums.population),
                 rounded(sums.population.deviation(sums.runs)), rounded(final_density(plan, setting, sums))});
  }
  table.finish();
}

std::string plot_summary(const BatchPlan& plan, const Summary& summary) {
  const Limits& limits = plan.limits();
  std::vector<Chart> charts;
  if (limits.every) charts.push_back(chart_over_time(plan, summary, *limits.every));
  const bool densities_vary = plan.runs_per_rule() > plan.runs() / plan.settings();
  if (plan.has_soups() && (densities_vary || charts.empty())) {
    charts.push_back(
        chart_by_density(plan, summary, "Mean population at the end", &SettingSummary::population));
    if (limits.until != SweepStop::none) {
      charts.push_back(
          chart_by_density(plan, summary, "Mean generation at the end", &SettingSummary::generation));
    }
  }
  return draw_charts(charts);
}

}  // namespace lightcone::app
