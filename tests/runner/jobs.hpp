#pragma once

#include <nlohmann/json.hpp>

#include "tests/runner/program.hpp"

namespace lightcone::test {

using Rows = std::vector<nlohmann::json>;

// Lines of JSON, without the fields that may differ between two runs of one job.
Rows timeless_rows(const std::string& text);

class Jobs : public Program {
 protected:
  // Of `lightcone ARGUMENTS`, which must succeed.
  Rows rows(const std::string& arguments) const;

  // Starts a command that saves the checkpoint `c`, and once that has changed sends the signal to
  // `victim`, which is a word for the shell. The status is the command's.
  Outcome signal_after_save(const std::string& command, int signal, const std::string& victim = "$!") const;

  // Kills it several times, and then lets it finish.
  void kill_and_resume(const std::string& command) const;
};

}  // namespace lightcone::test
