#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "tests/support/scratch_folder.hpp"

namespace lightcone::test {

struct Outcome {
  int status = 0;  // -1 where a signal ended it
  std::string output;
  std::string errors;
};

// Runs the real program, in a folder of its own.
class Program : public testing::Test {
 protected:
  // A line for the shell, with `lightcone` on the path.
  Outcome shell(const std::string& line) const;

  // `lightcone ARGUMENTS` must print no data.
  void expect_failure(const std::string& arguments, int status, const std::string& cause) const;

  // Starts `lightcone ARGUMENTS`, and sends the signal once a line of output has come.
  Outcome interrupt(const std::string& arguments, int signal) const;

  // Starts it with standard error on a terminal, and interrupts it once `awaited` has come there.
  Outcome watch_terminal(const std::string& arguments, const std::string& awaited) const;

  const ScratchFolder folder;
};

std::vector<std::string> lines_of(const std::string& text);

}  // namespace lightcone::test
