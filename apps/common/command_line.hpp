#pragma once

// Commands and their options. CLI11 does the parsing, behind this header so that it is compiled once.

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace lightcone::app {

class Options {
 public:
  // Takes an option's value. A UsageError that it throws is shown with the option's name.
  using Take = std::function<void(const std::string&)>;

  explicit Options(CLI::App& parser) : parser_(parser) {}

  // `names` is such as "-g,--generations", or "PATTERN" for an argument with no dashes. `value`
  // stands for the value in the help, such as "N".
  void add(const std::string& names, const std::string& value, const std::string& help, Take take);

  // For an option that may be given many times, or a list of arguments.
  void add_repeatable(const std::string& names, const std::string& value, const std::string& help, Take take);

  void add_flag(const std::string& names, const std::string& help, bool& given);

  // The options that follow stand under this heading in the help.
  void start_group(std::string heading) { group_ = std::move(heading); }

  // Text for the end of the help, such as examples.
  void set_footer(const std::string& text);

  // Parses nothing, not even --help, and hands over all the arguments for another program.
  void pass_on(std::vector<std::string>& arguments);

 private:
  void add_option(const std::string& names, const std::string& value, const std::string& help, Take take,
                  bool repeatable);

  CLI::App& parser_;
  std::string group_ = "Options";
};

class Command {
 public:
  virtual ~Command() = default;

  virtual void declare(Options& options) = 0;

  // Returns the exit status. An Error that it throws is printed and given its status.
  virtual int execute() = 0;
};

struct Subcommand {
  const char* name;
  const char* summary;
  std::unique_ptr<Command> (*make)();
};

// The whole of `main`, for a program with one job or with several.
int run_program(int argc, const char* const* argv, const std::string& summary, Command& command);
int run_program(int argc, const char* const* argv, const std::string& summary,
                std::span<const Subcommand> subcommands);

}  // namespace lightcone::app
