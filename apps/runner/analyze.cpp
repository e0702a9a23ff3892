#include <fmt/core.h>

#include "apps/common/exit_status.hpp"
#include "apps/common/shared_options.hpp"
#include "apps/runner/commands.hpp"
#include "apps/runner/interruption.hpp"
#include "apps/runner/progress_bar.hpp"
#include "apps/runner/table.hpp"
#include "core/analysis/analysis.hpp"

namespace lightcone::app {
namespace {

Value text_or_null(const std::string& text) { return text.empty() ? Value() : Value(text); }

Value objects_value(const std::vector<ObjectCount>& objects) {
  Value::List list;
  for (const ObjectCount& object : objects) {
    list.emplace_back(Value::Object{{"apgcode", text_or_null(object.apgcode)},
                                    {"name", text_or_null(object.name)},
                                    {"count", object.count},
                                    {"period", object.period}});
  }
  return list;
}

void print_row(const Rule& rule, const Analysis& analysis, TableFormat format) {
  const auto shift = [&](std::int64_t Point::*axis) {
    return analysis.shift ? Value(*analysis.shift.*axis) : Value();
  };
  const auto rules = [&](std::string RuleRange::*set) {
    return analysis.rules ? Value(*analysis.rules.*set) : Value();
  };
  const std::vector<Member> fields{{"rule", rule.name()},
                                   {"kind", analysis.kind},
                                   {"name", text_or_null(analysis.name)},
                                   {"period", analysis.period},
                                   {"dx", shift(&Point::x)},
                                   {"dy", shift(&Point::y)},
                                   {"speed", text_or_null(analysis.speed)},
                                   {"apgcode", text_or_null(analysis.apgcode)},
                                   {"lifespan", analysis.lifespan},
                                   {"population", analysis.population},
                                   {"objects", analysis.objects ? objects_value(*analysis.objects) : Value()},
                                   {"required", rules(&RuleRange::required)},
                                   {"forbidden", rules(&RuleRange::forbidden)},
                                   {"free", rules(&RuleRange::free)},
                                   {"greatest_rule", rules(&RuleRange::greatest)}};
  std::vector<Column> columns;
  std::vector<Value> row;
  for (const Member& field : fields) {
    columns.push_back({field.name});
    row.push_back(field.value);
  }
  TableWriter table(format, std::move(columns));
  table.write(row);
  table.finish();
}

void print_for_people(const Rule& rule, const Analysis& analysis) {
  std::string text = fmt::format("{:<12}{}\n", "rule", rule.name());
  for (const auto& [label, value] : describe(analysis)) text += fmt::format("{:<12}{}\n", label, value);
  print(text);
}

class AnalyzeCommand : public Command {
 public:
  void declare(Options& options) override {
    start_.declare(options);
    options.start_group("When to give up");
    options.add("-g,--generations", "N", "Look for a lifespan of at most N; 1e6 by default",
                [this](const std::string& text) {
                  options_.cap = clamp_to_int64(parse_count(text), 0, INT64_MAX / 8);
                });
    options.add("--time-limit", "TIME", "Stop after a time such as 30s or 2h, with status 3",
                [this](const std::string& text) { time_limit_ = parse_duration(text); });
    options.start_group("Output");
    declare_format(options, format_);
    declare_simulation_options(options, options_.simulation);
    options.set_footer("Examples:\n  lightcone analyze acorn\n  lightcone analyze xq4_153 --format json");
  }

  int execute() override {
    const Pattern pattern = start_.load(options_.simulation.memory);
    ProgressBar bar({"generations", options_.cap, time_limit_});
    options_.stop.interrupt = &catch_interruptions();
    if (time_limit_) options_.stop.deadline = Clock::now() + *time_limit_;
    options_.on_progress = [&](std::int64_t generations) {
      if (bar.due()) bar.show(std::min(generations, options_.cap));
    };
    const std::optional<Analysis> analysis = analyse(pattern, options_);
    bar.clear();
    if (format_ == TableFormat::text) {
      print_for_people(pattern.rule, analysis.value_or(Analysis()));
    } else {
      print_row(pattern.rule, analysis.value_or(Analysis()), format_);
    }
    if (analysis) return exit_status::done;
    print_message("stopped before the pattern's fate was clear");
    return options_.stop.interrupted() ? exit_status::interrupted_by(interrupting_signal())
                                       : exit_status::limit_reached;
  }

 private:
  StartOptions start_;
  AnalysisOptions options_;
  std::optional<std::chrono::nanoseconds> time_limit_;
  TableFormat format_ = TableFormat::text;
};

}  // namespace

const Subcommand analyze_command{"analyze", "What a pattern is: period, speed, lifespan, final objects",
                                 make_command<AnalyzeCommand>};

}  // namespace lightcone::app
