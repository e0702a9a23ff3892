#include <fmt/core.h>

#include <utility>

#include "apps/common/exit_status.hpp"
#include "apps/common/shared_options.hpp"
#include "apps/runner/checkpoint/fingerprint.hpp"
#include "apps/runner/commands.hpp"
#include "apps/runner/course.hpp"
#include "apps/runner/distinct_files.hpp"
#include "apps/runner/interruption.hpp"
#include "apps/runner/progress_bar.hpp"
#include "core/formats/output_file.hpp"

namespace lightcone::app {
namespace {

struct RunSettings {
  StartOptions start;
  SimulationOptions simulation;
  Limits limits;
  CheckpointOptions checkpoint;
  bool print = false;
  TableFormat format = TableFormat::text;
  std::optional<std::filesystem::path> output;
};

JobIdentity identity_of(const Start& start, const Limits& limits) {
  JobIdentity identity = limits.identity();
  identity["command"] = "run";
  identity["--rule"] = start.pattern.rule.name();
  if (const std::optional<Soup>& soup = start.soup) {
    identity["--soup"] = fmt::format("{}x{}", soup->width, soup->height);
    identity["--density"] = fmt::format("{}", soup->density);
    identity["--seed"] = std::to_string(soup->seed);
  } else {
    identity["starting cells with the hash"] = fmt::format("{:016x}", fingerprint(start.pattern.cells));
    identity["the first generation"] = start.pattern.generation.get_str();
  }
  return identity;
}

class Run {
 public:
  Run(const RunSettings& settings, Start start)
      : settings_(settings),
        limits_(settings.limits),
        checkpoint_(settings.checkpoint, [&] { return identity_of(start, limits_); }),
        first_generation_(start.pattern.generation),
        simulation_(std::move(start), settings.simulation),
        course_(simulation_, settings.simulation, limits_,
                {.report = [this](const RunReport& figures) { report(figures, draw()); },
                 .progress =
                     [this] {
                       if (bar_.due()) bar_.show(course_.reached());
                     },
                 .checkpoint = checkpoint_.enabled() ? &checkpoint_ : nullptr}),
        bar_({"generations", limits_.generations, limits_.time_limit, course_.reached()}),
        table_(make_table()) {}

  int execute() {
    const Ending ending = course_.follow(&catch_interruptions());
    bar_.clear();
    if (!ending.message.empty()) print_message(ending.message);

    // No failure may cost another's result.
    const bool kept = ending.status != exit_status::failed && succeeds([this] { course_.save_checkpoint(); });
    const Lines drawing = draw();
    const bool saved = !settings_.output || succeeds([this] { save(*settings_.output); });
    report(ending.report, drawing);
    table_.flush();
    return kept && saved ? ending.status : exit_status::failed;
  }

 private:
  using Lines = std::optional<std::vector<std::string>>;

  void save(const std::filesystem::path& path) {
    const Pattern pattern = simulation_.finish();
    pattern.generation == first_generation_ ? save_pattern(pattern, path) : save_result(pattern, path);
  }

  Lines draw() { return settings_.print ? draw_cells(simulation_) : std::nullopt; }

  bool prints_as_text() const { return settings_.print && settings_.format == TableFormat::text; }

  TableWriter make_table() {
    std::vector<Column> columns = run_columns(limits_);
    columns.front().width =
        std::min(columns.front().width, -static_cast<int>(simulation_.rule().name().size()));
    if (settings_.print) columns.push_back({"cells"});
    const bool output_taken = settings_.output && OutputFile::is_standard_output(*settings_.output);
    return {limits_.every ? settings_.format : for_single_row(settings_.format), std::move(columns),
            [this, stream = output_taken ? Stream::error : Stream::output](std::string_view text) {
              bar_.clear();
              print(text, stream);
            }};
  }

  void report(const RunReport& figures, const Lines& lines) {
    if (prints_as_text()) return table_.write_text(picture(figures, lines));
    row_.clear();
    append_run_row(row_, figures, limits_);
    if (settings_.print) row_.push_back(lines ? Value::list_of(*lines) : Value());
    table_.write(row_);
  }

  static std::string picture(const RunReport& figures, const Lines& lines) {
    std::string text = lines ? "" : "(too large to draw as text: try `lightcone render`)\n";
    if (lines) {
      for (const std::string& line : *lines) text.append(line) += '\n';
    }
    text += fmt::format("generation {}, population {}", figures.generation.get_str(),
                        figures.population.get_str());
    if (figures.stop && figures.stop != stop_name(StopReason::generations)) {
      text += fmt::format(" ({}{})", *figures.stop,
                          figures.period ? ", period " + figures.period->get_str() : "");
    }
    return text + (figures.stop ? "\n" : "\n\n");
  }

  const RunSettings& settings_;
  const Limits& limits_;
  Checkpoint checkpoint_;
  BigInt first_generation_;
  Simulation simulation_;
  Course course_;
  ProgressBar bar_;
  TableWriter table_;
  std::vector<Value> row_;
};

class RunCommand : public Command {
 public:
  void declare(Options& options) override {
    settings_.start.declare(options);
    settings_.limits.declare(options);
    options.add_flag("--print", "Draw each reported generation as text", settings_.print);
    declare_format(options, settings_.format);
    options.add("-o,--output", "FILE",
                "Save the last generation as .rle, .mc, .cells or .lif, with or without .gz; - is RLE on "
                "standard output",
                [this](const std::string& text) {
                  format_for(text);
                  settings_.output = text;
                });
    settings_.checkpoint.declare(options);
    declare_simulation_options(options, settings_.simulation);
    options.set_footer(
        "Examples:\n"
        "  lightcone run acorn -g 5206 -o ash.rle\n"
        "  lightcone run r-pentomino --until stable\n"
        "  lightcone run diehard --print --every 1 --until extinct\n"
        "  lightcone run --soup 1024x1024 --rule B3/S23:T1024,1024 -g 1e4 --every 100 --format csv");
  }

  int execute() override {
    Start start = settings_.start.prepare(settings_.simulation.memory);
    if (settings_.output) require_savable(start.pattern.rule, *settings_.output);
    // An interrupted run must find the same start again.
    if (settings_.checkpoint.path)
      require_distinct({settings_.start.source, settings_.output, settings_.checkpoint.path});
    return Run(settings_, std::move(start)).execute();
  }

 private:
  RunSettings settings_;
};

}  // namespace

const Subcommand run_command{"run", "Advance one pattern; report on it and save it",
                             make_command<RunCommand>};

}  // namespace lightcone::app
