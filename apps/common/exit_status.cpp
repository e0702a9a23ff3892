#include "apps/common/exit_status.hpp"

#include <malloc.h>

#include <csignal>
#include <new>

#include "apps/common/console.hpp"
#include "core/base/headroom.hpp"
#include "lightcone/error.hpp"

namespace lightcone::app {
namespace {

// glibc reserves address space for each thread that allocates, and `ulimit -v` counts it all.
void limit_heaps() {
#ifdef M_ARENA_MAX
  constexpr std::uint64_t heap_bytes = 64 << 20;
  constexpr std::uint64_t plenty = 1024;
  if (const std::uint64_t heaps = 1 + mapping_headroom() / 16 / heap_bytes; heaps < plenty)
    mallopt(M_ARENA_MAX, static_cast<int>(heaps));
#endif
}

}  // namespace

Failure failure_of(const std::exception& error) {
  if (dynamic_cast<const UsageError*>(&error) != nullptr) return {exit_status::wrong_usage, error.what()};
  if (dynamic_cast<const LimitError*>(&error) != nullptr) return {exit_status::limit_reached, error.what()};
  return {exit_status::failed,
          dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory" : error.what()};
}

int report_errors(const std::function<int()>& job) {
  // A closed pipe or a limit on file size is then a failed write like any other, not a sudden end.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  limit_heaps();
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
