#include <fmt/core.h>

#include "apps/common/exit_status.hpp"
#include "apps/common/shared_options.hpp"
#include "apps/runner/batch/workers.hpp"
#include "apps/runner/checkpoint/archive.hpp"
#include "apps/runner/commands.hpp"
#include "apps/runner/distinct_files.hpp"
#include "apps/runner/job_commands.hpp"
#include "apps/runner/jobs/driver.hpp"
#include "apps/runner/jobs/growing_file.hpp"
#include "apps/runner/jobs/table_options.hpp"
#include "core/formats/output_file.hpp"
#include "core/formats/text.hpp"
#include "lightcone/error.hpp"

namespace lightcone::app {
namespace {

namespace fs = std::filesystem;

struct BatchSettings {
  BatchPlan plan;
  TableOptions table;
  std::optional<fs::path> summary;
  std::optional<fs::path> plot;
  JobOptions job;

  ResultsForm form() const { return {table.main_format(), plot && plan.limits().every}; }
};

class BatchJob final : public Job {
 public:
  explicit BatchJob(const BatchSettings& settings) : settings_(settings), plan_(settings.plan) {}

  std::uint64_t items() const override { return plan_.runs(); }

  std::vector<std::unique_ptr<Worker>> hire(const SimulationOptions& resources) const override {
    return hire_batch_workers(plan_, settings_.form(), resources);
  }

  std::string item_name() const override { return "runs"; }

  JobIdentity identity() const override {
    JobIdentity identity = plan_.identity();
    identity["command"] = "batch";
    identity["--format"] = name_of(settings_.form().format);
    identity["--plot"] = settings_.form().traced ? "over time" : "";
    return identity;
  }

  void prepare() override {
    const std::optional<fs::path>& table = settings_.table.path;
    const std::optional<fs::path>& checkpoint = settings_.job.checkpoint.path;
    require_distinct({table, settings_.summary, settings_.plot, checkpoint});
    for (const auto& output : {table, settings_.summary, settings_.plot}) {
      if (output && fs::is_regular_file(*output)) require_not_an_input(*output);
    }
    for (const auto& output : {settings_.summary, settings_.plot}) {
      if (output) OutputFile::require_writable(*output);
    }
    const bool to_file = table && !OutputFile::is_standard_output(*table);
    if (checkpoint && (!to_file || (fs::exists(*table) && !fs::is_regular_file(*table)))) {
      throw UsageError("--checkpoint needs -o FILE, since the table must be cut back to the checkpoint");
    }
    if (to_file) file_.emplace(*table, written_);
  }

  void consume(std::string bytes) override {
    const auto results = unpack<BatchResults>(std::move(bytes));
    write(results.rows);
    for (const auto& [setting, sums] : results.summary) summary_[setting].merge(sums);
  }

  bool prints_as_it_goes() const override { return !file_; }

  void save(OutputArchive& archive) override {
    write({});
    if (file_) written_ = file_->make_durable();
    archive(written_.bytes, written_.crc, summary_);
  }

  void load(InputArchive& archive) override {
    archive(written_.bytes, written_.crc, summary_);
    has_header_ = true;
  }

  int finish() override {
    write({});
    if (file_) file_->make_durable();
    if (const auto& path = settings_.summary) {
      save_text(*path, [&](const TextSink& sink) {
        write_summary(plan_, summary_, settings_.table.format_for(*path), sink);
      });
    }
    if (const auto& path = settings_.plot) {
      save_text(*path, [&](const TextSink& sink) { sink(plot_summary(plan_, summary_)); });
    }
    std::uint64_t errors = 0;
    std::uint64_t limited = 0;
    for (const auto& [setting, sums] : summary_) {
      errors += sums.errors;
      limited += sums.limited;
    }
    if (limited != 0)
      print_message(
          fmt::format("{} of {} runs reached a time or memory limit; see `stop`", limited, items()));
    if (errors != 0) print_message(fmt::format("{} of {} runs failed; see `error`", errors, items()));
    return errors != 0 ? exit_status::failed : limited != 0 ? exit_status::limit_reached : exit_status::done;
  }

 private:
  void require_not_an_input(const fs::path& output) const {
    for (const std::string& input : plan_.files()) {
      std::error_code ignored;
      if (fs::equivalent(input, output, ignored)) require_distinct({input, output});
    }
  }

  void write(std::string_view text) {
    const TextSink sink = [this](std::string_view piece) { file_ ? file_->append(piece) : print(piece); };
    if (!std::exchange(has_header_, true))
      TableWriter(settings_.form().format, plan_.columns(), sink).finish();
    sink(text);
  }

  const BatchSettings& settings_;
  const BatchPlan& plan_;
  std::optional<GrowingFile> file_;  // or else standard output
  Checksum written_;                 // by the last checkpoint
  bool has_header_ = false;
  Summary summary_;
};

class BatchCommand : public Command {
 public:
  explicit BatchCommand(JobRunner runner) : runner_(runner) {}

  void declare(Options& options) override {
    settings_.plan.declare(options);
    settings_.table.declare(options);
    declare_table_file(options, "--summary", "Also write a row of counts and means for each rule and density",
                       settings_.summary);
    options.add("--plot", "FILE", "Also draw the means against density, or over time, as .svg",
                [this](const std::string& text) {
                  if (!lower_case(text).ends_with(".svg"))
                    throw UsageError("a plot is SVG: name it FILE.svg");
                  settings_.plot = text;
                });
    settings_.job.checkpoint.declare(options);
    declare_simulation_options(options, settings_.job.resources);
    options.set_footer(
        "With --until or --time-limit, -g is 1e6 by default. Examples:\n"
        "  lightcone batch *.rle --until stable --format csv\n"
        "  lightcone batch --soup 256x256 --rule B3/S23:T256,256 --seeds 1..1000 --until stable -g 5000 -o "
        "runs.csv\n"
        "  lightcone batch --soup 64x64 --rule B3/S23:T64,64 --density 0.05..0.8:0.05 --seeds 1..200 \\\n"
        "      --until stable -o runs.csv --summary means.csv --plot means.svg");
  }

  int execute() override {
    settings_.plan.complete();
    if (settings_.plot && !settings_.plan.has_soups() && !settings_.plan.limits().every) {
      throw UsageError("--plot needs --soup or --every");
    }
    BatchJob job(settings_);
    return runner_(job, settings_.job);
  }

 private:
  JobRunner runner_;
  BatchSettings settings_;
};

}  // namespace

std::unique_ptr<Command> make_batch_command(JobRunner runner) {
  return std::make_unique<BatchCommand>(runner);
}

const Subcommand batch_command{"batch", "Run many files, or rules x densities x seeds, to one table",
                               [] { return make_batch_command(run_job); }};

}  // namespace lightcone::app
