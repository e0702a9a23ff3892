#include "core/analysis/census.hpp"

#include <fmt/format.h>

#include "apps/common/exit_status.hpp"
#include "apps/common/shared_options.hpp"
#include "apps/runner/checkpoint/archive.hpp"
#include "apps/runner/commands.hpp"
#include "apps/runner/distinct_files.hpp"
#include "apps/runner/job_commands.hpp"
#include "apps/runner/jobs/driver.hpp"
#include "apps/runner/jobs/table_options.hpp"
#include "core/formats/output_file.hpp"
#include "lightcone/error.hpp"

namespace cereal {

template <class Archive>
void serialize(Archive& archive, lightcone::CensusTally::Object& object) {
  archive(object.count, object.sample);
}

template <class Archive>
void serialize(Archive& archive, lightcone::CensusTally::LongLived& soup) {
  archive(soup.soup, soup.lifespan);
}

template <class Archive>
void serialize(Archive& archive, lightcone::CensusTally& tally) {
  archive(tally.soups, tally.objects, tally.long_lived);
}

}  // namespace cereal

namespace lightcone::app {
namespace {

constexpr std::int64_t usual_soups = 10'000;
constexpr std::int64_t max_soups = std::int64_t{1} << 62;

struct CensusSettings {
  CensusJob census{.seed = "lightcone_"};
  std::optional<std::int64_t> soups;
  TableOptions table;
  std::optional<std::filesystem::path> long_lived;
  JobOptions job;
};

class CensusWorker final : public Worker {
 public:
  CensusWorker(const CensusJob& job, std::string_view simd) : searcher_(job, simd) {}

  // Until there is a lifespan to beat, every unit measures ten, however few its soups.
  std::uint64_t least_items() const override { return begun_ ? 1 : 256; }

  Harvest perform(const Unit& unit, const StopCondition& stop) override {
    begun_ = true;
    const CensusTally tally = searcher_.search(unit.first, unit.count, unit.hint, stop);
    return {tally.soups, pack(tally)};
  }

 private:
  CensusSearcher searcher_;
  bool begun_ = false;
};

class Census final : public Job {
 public:
  explicit Census(const CensusSettings& settings) : settings_(settings), census_(settings.census) {}

  std::uint64_t items() const override {
    return settings_.soups.value_or(settings_.job.endless ? max_soups : usual_soups);
  }

  std::vector<std::unique_ptr<Worker>> hire(const SimulationOptions& resources) const override {
    std::vector<std::unique_ptr<Worker>> workers(resources.threads);
    for (auto& worker : workers) worker = std::make_unique<CensusWorker>(census_, resources.simd);
    return workers;
  }

  std::string item_name() const override { return "soups"; }

  JobIdentity identity() const override {
    return {{"command", "census"},
            {"--rule", census_.rule.name()},
            {"--seed", census_.seed},
            {"--symmetry", census_.symmetry},
            {"--soups", settings_.job.endless ? "" : std::to_string(items())}};
  }

  void prepare() override {
    require_distinct({settings_.table.path, settings_.long_lived, settings_.job.checkpoint.path});
    for (const auto& output : {settings_.table.path, settings_.long_lived}) {
      if (output) OutputFile::require_writable(*output);
    }
  }

  void consume(std::string bytes) override { tally_.merge(unpack<CensusTally>(std::move(bytes))); }
  std::int64_t hint() const override { return tally_.lifespan_to_beat(); }
  void save(OutputArchive& archive) override { archive(tally_); }
  void load(InputArchive& archive) override { archive(tally_); }

  int finish() override {
    const TableFormat format = settings_.table.main_format();
    save_text(settings_.table.path.value_or("-"), [&](const TextSink& sink) {
      write_objects(format, sink);
      if (format != TableFormat::text || settings_.long_lived || tally_.long_lived.empty()) return;
      sink(fmt::format("\nThe longest-lived of {} soups:\n", tally_.soups));
      write_long_lived(format, sink);
    });
    if (const auto& path = settings_.long_lived) {
      save_text(*path,
                [&](const TextSink& sink) { write_long_lived(settings_.table.format_for(*path), sink); });
    }
    return exit_status::done;
  }

 private:
  void write_objects(TableFormat format, const TextSink& sink) const {
    // A few huge codes would push all other rows off the screen.
    constexpr std::size_t most_code_width = 32;
    std::size_t code_width = 0;
    std::size_t name_width = 0;
    std::vector<std::pair<std::string, CensusTally::Object>> objects(tally_.objects.begin(),
                                                                     tally_.objects.end());
    for (const auto& [code, object] : objects) {
      code_width = std::max(code_width, std::min(code.size(), most_code_width));
      name_width = std::max(name_width, object_name(census_.rule, code).size());
    }
    std::ranges::stable_sort(objects, std::greater(), [](const auto& entry) { return entry.second.count; });
    TableWriter table(format,
                      {{"apgcode", -std::max<int>(7, code_width)},
                       {"count", 12},
                       {"name", -std::max<int>(4, name_width)},
                       {"sample"}},
                      sink);
    table.keep_widths();
    for (const auto& [code, object] : objects) {
      const std::string_view name = object_name(census_.rule, code);
      table.write(
          {code, object.count, name.empty() ? Value() : Value(name), soup_name(census_, object.sample)});
    }
    table.finish();
  }

  void write_long_lived(TableFormat format, const TextSink& sink) const {
    TableWriter table(format, {{"lifespan", 8}, {"sample"}}, sink);
    for (const auto& [soup, lifespan] : tally_.long_lived) table.write({lifespan, soup_name(census_, soup)});
    table.finish();
  }

  const CensusSettings& settings_;
  const CensusJob& census_;
  CensusTally tally_;
};

class CensusCommand : public Command {
 public:
  explicit CensusCommand(JobRunner runner) : runner_(runner) {}

  void declare(Options& options) override {
    options.start_group("Soups");
    options.add("--soups", "N", "How many (10000; with --time-limit, no end)",
                [this](const std::string& text) { settings_.soups = parse_integer(text, 0, max_soups); });
    options.add("--seed", "TEXT", "Any text; the soups are those that Catagolue has for it (lightcone_)",
                [this](const std::string& text) { settings_.census.seed = text; });
    options.add("--symmetry", "NAME", fmt::format("One of {} (C1)", fmt::join(soup_symmetries(), " ")),
                [this](const std::string& text) { settings_.census.symmetry = soup_symmetry_name(text); });
    options.add("--rule", "RULE", "A rule with two states (B3/S23)",
                [this](const std::string& text) { reading_.rule = text; });
    declare_rule_folders(options, reading_);
    options.add("--time-limit", "TIME", "Stop after a time such as 30s or 2h, with status 3",
                [this](const std::string& text) { settings_.job.time_limit = parse_duration(text); });

    options.start_group("Output");
    settings_.table.declare(options);
    declare_table_file(options, "--long-lived",
                       "List the longest-lived soups there; text has them at its end", settings_.long_lived);
    settings_.job.checkpoint.declare(options);
    declare_simulation_options(options, settings_.job.resources);
    options.set_footer(
        "`lightcone run` and `lightcone view` open a sample by its name. Examples:\n"
        "  lightcone census --soups 1e5 --seed mine_\n"
        "  lightcone census --rule B36/S23 --symmetry D4_+1 --soups 1e8 --checkpoint census.ckpt -o "
        "census.csv");
  }

  int execute() override {
    if (settings_.job.resources.engine != "auto")
      throw UsageError("--engine: a census has an engine of its own");
    if (reading_.rule) settings_.census.rule = resolve_rule(*reading_.rule, reading_);
    settings_.job.endless = settings_.job.time_limit && !settings_.soups;
    Census job(settings_);
    return runner_(job, settings_.job);
  }

 private:
  JobRunner runner_;
  ReadOptions reading_;
  CensusSettings settings_;
};

}  // namespace

std::unique_ptr<Command> make_census_command(JobRunner runner) {
  return std::make_unique<CensusCommand>(runner);
}

const Subcommand census_command{"census", "Count the objects that random soups leave",
                                [] { return make_census_command(run_job); }};

}  // namespace lightcone::app
