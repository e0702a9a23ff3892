#include "tests/runner/program.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <sstream>

namespace lightcone::test {
namespace {

// Adds what comes, until `text` holds `awaited` or, where that is empty, to the end.
void read_until(int descriptor, std::string& text, const std::string& awaited = {}) {
  std::array<char, 4096> bytes{};
  while (awaited.empty() || text.find(awaited) == std::string::npos) {
    const ssize_t count = ::read(descriptor, bytes.data(), bytes.size());
    if (count <= 0) return;
    text.append(bytes.data(), count);
  }
}

class Process {
 public:
  Process(const ScratchFolder& folder, const std::string& line) {
    const std::string script =
        fmt::format("cd '{}'; PATH='{}':$PATH; echo $$; exec </dev/null 2>'{}'; {}", folder.path().string(),
                    LIGHTCONE_PROGRAM_DIR, (logs_ / "errors").string(), line);
    pipe_ = ::popen(script.c_str(), "r");
    await_line();
    id_ = std::stoi(output_);
    output_.erase(0, output_.find('\n') + 1);
  }

  void await_line() { read_until(::fileno(pipe_), output_, "\n"); }
  void send(int signal) const { ::kill(id_, signal); }

  Outcome finish() {
    read_until(::fileno(pipe_), output_);
    const int status = ::pclose(pipe_);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, output_, logs_.read("errors")};
  }

 private:
  ScratchFolder logs_;
  std::FILE* pipe_;
  pid_t id_;
  std::string output_;
};

}  // namespace

Outcome Program::shell(const std::string& line) const { return Process(folder, line).finish(); }

void Program::expect_failure(const std::string& arguments, int status, const std::string& cause) const {
  const Outcome outcome = shell("lightcone " + arguments);
  EXPECT_EQ(outcome.status, status) << arguments;
  EXPECT_THAT(outcome.errors, testing::HasSubstr(cause)) << arguments;
  EXPECT_EQ(outcome.output, "") << arguments;
}

Outcome Program::interrupt(const std::string& arguments, int signal) const {
  Process process(folder, "exec env --default-signal lightcone " + arguments);
  process.await_line();
  process.send(signal);
  return process.finish();
}

Outcome Program::watch_terminal(const std::string& arguments, const std::string& awaited) const {
  const int terminal = ::posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
  EXPECT_TRUE(terminal >= 0 && ::grantpt(terminal) == 0 && ::unlockpt(terminal) == 0);
  Process process(folder, fmt::format("exec lightcone {} 2>{}", arguments, ::ptsname(terminal)));
  std::string shown;
  read_until(terminal, shown, awaited);
  process.send(SIGINT);
  read_until(terminal, shown);
  Outcome outcome = process.finish();
  ::close(terminal);
  outcome.errors = shown;
  return outcome;
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

}  // namespace lightcone::test
