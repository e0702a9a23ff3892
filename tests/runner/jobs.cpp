#include "tests/runner/jobs.hpp"

#include <fmt/core.h>

#include <csignal>

namespace lightcone::test {

Rows timeless_rows(const std::string& text) {
  Rows rows;
  for (const std::string& line : lines_of(text)) {
    nlohmann::json& row = rows.emplace_back(nlohmann::json::parse(line));
    row.erase("engine");
    row.erase("seconds");
  }
  return rows;
}

Rows Jobs::rows(const std::string& arguments) const {
  const Outcome outcome = shell("lightcone " + arguments + " --format json");
  EXPECT_EQ(outcome.status, 0) << arguments << ": " << outcome.errors;
  return timeless_rows(outcome.output);
}

Outcome Jobs::signal_after_save(const std::string& command, int signal, const std::string& victim) const {
  // A child that has ended stays in /proc, as a zombie, until the shell has waited for it.
  return shell(fmt::format(R"sh(
      before=$(cksum c 2>&1)
      {} &
      while [ "$(cksum c 2>&1)" = "$before" ] && grep -qs '^State:.[^Z]' /proc/$!/status; do sleep 0.003; done
      kill -{} {}
      wait $!)sh",
                           command, signal, victim));
}

void Jobs::kill_and_resume(const std::string& command) const {
  int landed = 0;
  for (const int signal : {SIGKILL, SIGTERM, SIGKILL, SIGKILL, SIGINT, SIGKILL}) {
    const Outcome outcome = signal_after_save(command, signal);
    EXPECT_THAT(outcome.status, testing::AnyOf(128 + signal, 0)) << outcome.errors;
    if (outcome.status == 0) break;
    ++landed;
  }
  EXPECT_GT(landed, 0);
  const Outcome last = shell(command);
  EXPECT_EQ(last.status, 0) << last.errors;
}

}  // namespace lightcone::test
