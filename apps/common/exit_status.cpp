#include "apps/common/exit_status.hpp"

#include <new>

#include "apps/common/console.hpp"
#include "lightcone/error.hpp"

namespace lightcone::app {

Failure failure_of(const std::exception& error) {
  if (dynamic_cast<const UsageError*>(&error) != nullptr) return {exit_status::wrong_usage, error.what()};
  if (dynamic_cast<const LimitError*>(&error) != nullptr) return {exit_status::limit_reached, error.what()};
  return {exit_status::failed,
          dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory" : error.what()};
}

int report_errors(const std::function<int()>& job) {
  try {
    return job();
  } catch (const std::exception& error) {
    const Failure failure = failure_of(error);
    print_message(failure.message);
    return failure.status;
  }
}

bool succeeds(const std::function<void()>& step) {
  return report_errors([&] {
           step();
           return exit_status::done;
         }) == exit_status::done;
}

}  // namespace lightcone::app
