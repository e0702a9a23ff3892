#include "apps/common/exit_status.hpp"
#include "apps/runner/commands.hpp"
#include "apps/runner/table.hpp"
#include "core/base/memory.hpp"
#include "core/base/workers.hpp"
#include "core/engines/cuda/cuda_engine.hpp"
#include "core/engines/engine.hpp"
#include "core/kernel/simd.hpp"

namespace lightcone::app {
namespace {

class InfoCommand : public Command {
 public:
  void declare(Options& options) override { declare_format(options, format_); }

  int execute() override {
    const std::uint64_t budget = default_memory_budget();
    const Value memory =
        format_ == TableFormat::text ? Value(describe_bytes(static_cast<double>(budget))) : Value(budget);
    const std::optional<std::string> card = gpu_name();
    const Value gpu = card ? Value(*card) : Value();
    std::vector<std::string_view> engines = engine_names();
    if (!card) std::erase(engines, "cuda");
    TableWriter table(for_single_row(format_),
                      {{"version"}, {"engines"}, {"simd"}, {"threads"}, {"memory"}, {"gpu"}});
    table.write({LIGHTCONE_VERSION, Value::list_of(engines), Value::list_of(supported_simd()),
                 available_threads(), memory, gpu});
    table.finish();
    return exit_status::done;
  }

 private:
  TableFormat format_ = TableFormat::text;
};

}  // namespace

const Subcommand info_command{"info",
                              "Show the version, and the instruction sets, threads and GPU that it can use",
                              make_command<InfoCommand>};

}  // namespace lightcone::app
