#include "apps/common/exit_status.hpp"
#include "apps/runner/commands.hpp"
#include "apps/runner/table.hpp"
#include "core/formats/builtin_patterns.hpp"

namespace lightcone::app {
namespace {

class PatternsCommand : public Command {
 public:
  void declare(Options& options) override { declare_format(options, format_); }

  int execute() override {
    // A terminal has room for less.
    const bool brief = format_ == TableFormat::text;
    std::vector<Column> columns{{"name", -17}, {"description"}};
    if (!brief) columns.insert(columns.end(), {{"title"}, {"discoverer"}, {"rule"}, {"population"}});

    TableWriter table(format_, columns);
    for (const BuiltinPattern& builtin : builtin_patterns()) {
      std::vector<Value> row{builtin.name, builtin.description()};
      if (!brief) {
        const Pattern pattern = parse_pattern(builtin.rle, builtin.name);
        row.insert(row.end(),
                   {builtin.title(), builtin.discoverer(), pattern.rule.name(), pattern.cells.population()});
      }
      table.write(row);
    }
    table.finish();
    return exit_status::done;
  }

 private:
  TableFormat format_ = TableFormat::text;
};

}  // namespace

const Subcommand patterns_command{"patterns", "List the built-in patterns", make_command<PatternsCommand>};

}  // namespace lightcone::app
