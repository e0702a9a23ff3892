#include <fmt/core.h>

#include <utility>

#include "apps/common/exit_status.hpp"
#include "apps/common/shared_options.hpp"
#include "apps/runner/commands.hpp"
#include "apps/runner/interruption.hpp"
#include "apps/runner/progress_bar.hpp"
#include "apps/runner/run_report.hpp"
#include "core/base/error.hpp"
#include "core/formats/output_file.hpp"
#include "core/formats/text.hpp"

namespace lightcone::app {
namespace {

struct RunSettings {
  StartOptions start;
  SimulationOptions simulation;
  std::optional<BigInt> generations;
  std::optional<BigInt> every;
  std::optional<std::chrono::nanoseconds> time_limit;
  bool until_extinct = false;
  bool print = false;
  TableFormat format = TableFormat::text;
  std::optional<std::filesystem::path> output;

  bool uncapped() const { return !generations && (until_extinct || time_limit); }
};

class Run {
 public:
  Run(const RunSettings& settings, Start start)
      : settings_(settings),
        simulation_(std::move(start), settings.simulation),
        first_(simulation_.generation()),
        last_(first_ + (settings.uncapped() ? max_count() : settings.generations.value_or(0))),
        bar_({"generations", settings.generations, settings.time_limit}),
        table_(make_table()) {}

  int execute() {
    options_.until_extinct = settings_.until_extinct;
    options_.stop.interrupt = &catch_interruptions();
    if (settings_.time_limit) options_.stop.deadline = Clock::now() + *settings_.time_limit;
    options_.on_progress = [this] {
      if (bar_.due()) bar_.show(simulation_.generation() - first_);
    };

    std::string_view stop = "memory-limit";
    int status = exit_status::limit_reached;
    try {
      const StopReason reason = advance_to_end();
      stop = stop_name(reason);
      if (reason != StopReason::time_limit) status = exit_status::done;
      if (reason == StopReason::interrupted) status = exit_status::interrupted_by(interrupting_signal());
    } catch (const LimitError& error) {
      bar_.clear();
      print_message(error.what());
    }
    bar_.clear();

    // Neither failure may cost the other's result.
    const int saved = report_errors([this] { return save(); });
    report(stop);
    table_.flush();
    return saved != exit_status::done ? exit_status::failed : status;
  }

 private:
  bool prints_as_text() const { return settings_.print && settings_.format == TableFormat::text; }

  TableWriter make_table() {
    std::vector<Column> columns = run_columns();
    if (settings_.print) columns.push_back({"cells"});
    const bool output_taken = settings_.output && OutputFile::is_standard_output(*settings_.output);
    return {settings_.every ? settings_.format : for_single_row(settings_.format), std::move(columns),
            [this, stream = output_taken ? Stream::error : Stream::output](std::string_view text) {
              bar_.clear();
              print(text, stream);
            }};
  }

  StopReason advance_to_end() {
    // Advancing by nothing finds a start that is also the end.
    StopReason reason = advance(0);
    while (reason == StopReason::generations && simulation_.generation() != last_) {
      BigInt step = last_ - simulation_.generation();
      if (settings_.every) {
        report(std::nullopt);
        step = std::min(step, *settings_.every);
      } else if (settings_.uncapped()) {
        // An engine plans by the distance, so it is shown a horizon that doubles.
        step = std::min<BigInt>(step, simulation_.generation() - first_ + 1024);
      }
      reason = advance(step);
      if (reason == StopReason::generations && simulation_.generation() != last_ && options_.stop.met()) {
        return options_.stop.interrupted() ? StopReason::interrupted : StopReason::time_limit;
      }
    }
    return reason;
  }

  StopReason advance(const BigInt& generations) {
    const Clock::time_point start = Clock::now();
    try {
      const StopReason reason = simulation_.advance(generations, options_);
      stepping_ += Clock::now() - start;
      return reason;
    } catch (const LimitError&) {
      stepping_ += Clock::now() - start;
      throw;
    }
  }

  void report(std::optional<std::string_view> stop) {
    if (prints_as_text()) return table_.write_text(picture(stop));
    std::vector<Value> row = run_row(simulation_, stop, stepping_);
    if (settings_.print) {
      const auto lines = draw_cells(simulation_);
      row.push_back(lines ? Value::list_of(*lines) : Value());
    }
    table_.write(row);
  }

  std::string picture(std::optional<std::string_view> stop) {
    std::string text;
    const std::vector<std::string> too_large{"(too large to draw as text: try `lightcone render`)"};
    for (const std::string& line : draw_cells(simulation_).value_or(too_large)) text.append(line) += '\n';
    text += fmt::format("generation {}, population {}", simulation_.generation().get_str(),
                        simulation_.population().get_str());
    if (stop && stop != stop_name(StopReason::generations)) text += fmt::format(" ({})", *stop);
    return text + (stop ? "\n" : "\n\n");
  }

  int save() {
    if (settings_.output) save_pattern(simulation_.snapshot(), *settings_.output);
    return exit_status::done;
  }

  const RunSettings& settings_;
  Simulation simulation_;
  BigInt first_;
  BigInt last_;
  ProgressBar bar_;
  TableWriter table_;
  AdvanceOptions options_;
  Clock::duration stepping_{};
};

class RunCommand : public Command {
 public:
  void declare(Options& options) override {
    settings_.start.declare(options);
    options.start_group("When to stop");
    options.add("-g,--generations", "N",
                "Advance by exactly N, such as 1000, 1e6 or 2^80; or at most N, with those below",
                [this](const std::string& text) { settings_.generations = parse_count(text); });
    options.add("--until", "extinct", "Stop at the first generation with no cells",
                [this](const std::string& text) {
                  if (lower_case(text) != "extinct")
                    throw UsageError("expected extinct, not " + excerpt(text));
                  settings_.until_extinct = true;
                });
    options.add("--time-limit", "TIME", "Stop after a time such as 30s or 2h, with status 3",
                [this](const std::string& text) { settings_.time_limit = parse_duration(text); });

    options.start_group("Output");
    options.add("--every", "N", "Also report at the start and every N generations",
                [this](const std::string& text) {
                  settings_.every = parse_count(text);
                  if (settings_.every == 0) throw UsageError("must be 1 or more");
                });
    options.add_flag("--print", "Draw each reported generation as text", settings_.print);
    declare_format(options, settings_.format);
    options.add("-o,--output", "FILE",
                "Save the last generation as .rle, .mc, .cells or .lif, with or without .gz; - is RLE on "
                "standard output",
                [this](const std::string& text) {
                  format_for(text);
                  settings_.output = text;
                });
    declare_simulation_options(options, settings_.simulation);
    options.set_footer(
        "Examples:\n"
        "  lightcone run acorn -g 5206 -o ash.rle\n"
        "  lightcone run diehard --print --every 1 --until extinct\n"
        "  lightcone run --soup 1024x1024 --rule B3/S23:T1024,1024 -g 1e4 --every 100 --format csv");
  }

  int execute() override {
    Start start = settings_.start.prepare(settings_.simulation.memory);
    if (settings_.output) require_savable(start.pattern.rule, *settings_.output);
    return Run(settings_, std::move(start)).execute();
  }

 private:
  RunSettings settings_;
};

}  // namespace

const Subcommand run_command{"run", "Advance one pattern; report on it and save it",
                             make_command<RunCommand>};

}  // namespace lightcone::app
