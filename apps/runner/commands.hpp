#pragma once

#include "apps/common/command_line.hpp"

namespace lightcone::app {

// Each is defined in a file of its own, and listed in main.cpp.
extern const Subcommand run_command;
extern const Subcommand view_command;
extern const Subcommand render_command;
extern const Subcommand batch_command;
extern const Subcommand census_command;
extern const Subcommand rule_command;
extern const Subcommand analyze_command;
extern const Subcommand patterns_command;
extern const Subcommand info_command;

template <class Job>
std::unique_ptr<Command> make_command() {
  return std::make_unique<Job>();
}

}  // namespace lightcone::app
