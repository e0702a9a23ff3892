#include "apps/common/command_line.hpp"

#include <malloc.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <csignal>
#include <filesystem>

#include "apps/common/console.hpp"
#include "apps/common/exit_status.hpp"
#include "core/base/headroom.hpp"
#include "lightcone/error.hpp"

namespace lightcone::app {
namespace {

// glibc reserves address space for each thread that allocates, and `ulimit -v` counts it all.
void limit_heaps() {
#ifdef M_ARENA_MAX
  constexpr std::uint64_t heap_bytes = 64 << 20;
  constexpr std::uint64_t plenty = 1024;
  if (const std::uint64_t heaps = 1 + mapping_headroom() / 16 / heap_bytes; heaps < plenty)
    mallopt(M_ARENA_MAX, static_cast<int>(heaps));
#endif
}

void prepare_process() {
  // A closed pipe or a limit on file size is then a failed write like any other, not a sudden end.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  limit_heaps();
}

// Declares the options on the parser, and returns what to run once they are parsed.
using Setup = std::function<std::function<int()>(CLI::App&)>;

int parse_and_run(int argc, const char* const* argv, const std::string& summary, const Setup& setup) {
  prepare_process();
  return report_errors([&] {
    CLI::App parser(summary, argc > 0 ? std::filesystem::path(argv[0]).filename().string() : "");
    parser.get_formatter()->column_width(28);
    parser.set_version_flag("--version", "lightcone " LIGHTCONE_VERSION, "Print the version and exit");
    const std::function<int()> run = setup(parser);
    try {
      parser.parse(argc, argv);
    } catch (const CLI::Success& request) {
      std::ostringstream text;
      parser.exit(request, text);
      print(text.str());
      return exit_status::done;
    } catch (const CLI::ParseError& error) {
      throw UsageError(std::string(error.what()) + "; see --help");
    }
    return run();
  });
}

}  // namespace

void Options::add(const std::string& names, const std::string& value, const std::string& help, Take take) {
  add_option(names, value, help, std::move(take), false);
}

void Options::add_repeatable(const std::string& names, const std::string& value, const std::string& help,
                             Take take) {
  add_option(names, value, help, std::move(take), true);
}

void Options::add_option(const std::string& names, const std::string& value, const std::string& help,
                         Take take, bool repeatable) {
  const std::string name = names.substr(names.rfind(',') + 1);
  const auto take_all = [name, repeatable, take = std::move(take)](const CLI::results_t& values) {
    try {
      if (values.size() > 1 && !repeatable) throw UsageError("given more than once");
      for (const std::string& each : values) take(each);
    } catch (const UsageError& error) {
      throw UsageError(name + ": " + error.what());
    }
    return true;
  };
  CLI::Option* option = parser_.add_option(names, CLI::callback_t(take_all), help);
  option->type_name(value)->group(group_)->take_all();
  if (repeatable && option->get_positional()) option->expected(1, -1)->allow_extra_args();
}

void Options::add_flag(const std::string& names, const std::string& help, bool& given) {
  parser_
      .add_flag_callback(
          names, [&given] { given = true; }, help)
      ->group(group_);
}

void Options::set_footer(const std::string& text) { parser_.footer(text); }

void Options::pass_on(std::vector<std::string>& arguments) {
  parser_.set_help_flag();
  parser_.prefix_command();
  parser_.callback([&parser = parser_, &arguments] { arguments = parser.remaining(); });
}

int run_program(int argc, const char* const* argv, const std::string& summary, Command& command) {
  return parse_and_run(argc, argv, summary, [&](CLI::App& parser) {
    Options options(parser);
    command.declare(options);
    return [&command] { return command.execute(); };
  });
}

int run_program(int argc, const char* const* argv, const std::string& summary,
                std::span<const Subcommand> subcommands) {
  std::vector<std::pair<CLI::App*, std::unique_ptr<Command>>> commands;
  return parse_and_run(argc, argv, summary, [&](CLI::App& parser) {
    parser.require_subcommand(0, 1);
    // Declaring every command's options takes longer than a small run.
    const auto named =
        std::ranges::find(subcommands, std::string_view(argc > 1 ? argv[1] : ""), &Subcommand::name);
    for (const Subcommand& subcommand : named != subcommands.end() ? std::span(named, 1) : subcommands) {
      const auto& [own_parser, command] = commands.emplace_back(
          parser.add_subcommand(subcommand.name, subcommand.summary), subcommand.make());
      own_parser->group("Commands");
      Options options(*own_parser);
      command->declare(options);
    }
    return [&commands, &parser] {
      for (const auto& [own_parser, command] : commands) {
        if (own_parser->parsed()) return command->execute();
      }
      print(parser.help(), Stream::error);
      return exit_status::wrong_usage;
    };
  });
}

}  // namespace lightcone::app
