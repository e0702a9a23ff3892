#include "apps/common/exit_status.hpp"

#include <csignal>
#include <new>

#include "apps/common/console.hpp"
#include "core/base/error.hpp"

namespace lightcone::app {

int report_errors(const std::function<int()>& job) {
  // A closed pipe or a limit on file size is then a failed write like any other, not a sudden end.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return job();
  } catch (const UsageError& error) {
    print_message(error.what());
    return exit_status::wrong_usage;
  } catch (const LimitError& error) {
    print_message(error.what());
    return exit_status::limit_reached;
  } catch (const std::bad_alloc&) {
    print_message("out of memory");
    return exit_status::failed;
  } catch (const std::exception& error) {
    print_message(error.what());
    return exit_status::failed;
  }
}

}  // namespace lightcone::app
