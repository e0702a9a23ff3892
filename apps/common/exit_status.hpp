#pragma once

#include <exception>
#include <functional>
#include <string>

namespace lightcone::app {

namespace exit_status {
inline constexpr int done = 0;
inline constexpr int failed = 1;  // bad input or a failed write
inline constexpr int wrong_usage = 2;
inline constexpr int limit_reached = 3;
constexpr int interrupted_by(int signal) { return 128 + signal; }
}  // namespace exit_status

struct Failure {
  int status = exit_status::done;
  std::string message;
};

Failure failure_of(const std::exception& error);

// Returns the job's status. Where it throws, prints the message and returns the error's status.
int report_errors(const std::function<int()>& job);

// The same, for a step whose failure must not prevent the next.
bool succeeds(const std::function<void()>& step);

}  // namespace lightcone::app
