#include <array>

#include "apps/runner/commands.hpp"

int main(int argc, char** argv) {
  using namespace lightcone::app;
  const std::array commands{
      run_command,    view_command, render_command,   analyze_command, batch_command,
      census_command, rule_command, patterns_command, info_command,
  };
  return run_program(argc, argv, "A fast, exact Game of Life simulator. Try: lightcone run acorn -g 5206",
                     commands);
}
