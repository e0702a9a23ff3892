#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "apps/runner/commands.hpp"
#include "lightcone/error.hpp"

namespace lightcone::app {
namespace {

// The viewer is a program of its own, so that this one needs no SDL.
class ViewCommand : public Command {
 public:
  void declare(Options& options) override { options.pass_on(arguments_); }

  int execute() override {
    std::string program = std::filesystem::read_symlink("/proc/self/exe").replace_filename("lightcone-view");
    std::vector<char*> argv{program.data()};
    for (std::string& argument : arguments_) argv.push_back(argument.data());
    argv.push_back(nullptr);
    ::execv(program.c_str(), argv.data());
    throw InputError(
        fmt::format("cannot start the viewer, {}: {}. `lightcone render` makes pictures without it", program,
                    std::generic_category().message(errno)));
  }

 private:
  std::vector<std::string> arguments_;
};

}  // namespace

const Subcommand view_command{"view", "Watch and edit patterns in a window", make_command<ViewCommand>};

}  // namespace lightcone::app
