#include "core/base/workers.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <optional>

#include "core/base/headroom.hpp"

namespace lightcone {
namespace {

using namespace std::chrono_literals;

// Starting and ending TBB takes about 0.7 ms, and a second thread saves half at best.
constexpr std::chrono::nanoseconds work_that_repays_starting = 1500us;

// TBB ends the process where it cannot start a thread, so under a limit on mappings there are only
// as many as an eighth of the room holds.
int affordable_threads(int wanted) {
  constexpr std::uint64_t thread_bytes = 8 << 20;  // a stack, scratch space and TBB's own pool
  if (wanted == 1) return 1;
  return static_cast<int>(std::min<std::uint64_t>(wanted, 1 + mapping_headroom() / 8 / thread_bytes));
}

}  // namespace

struct Workers::Arena {
  explicit Arena(int threads) : arena(threads) {
    if (threads > available_threads()) {
      oversubscription.emplace(tbb::global_control::max_allowed_parallelism, threads);
    }
  }

  std::optional<tbb::global_control> oversubscription;
  tbb::task_arena arena;
};

int available_threads() { return tbb::info::default_concurrency(); }

Workers::Workers(int threads)
    : count_(affordable_threads(threads > 0 ? threads : available_threads())),
      patience_(threads > 0 ? 0ns : work_that_repays_starting) {}

Workers::~Workers() = default;

void Workers::for_each(std::size_t size, const std::function<void(std::size_t, int)>& body) {
  if (size <= 1 || count_ == 1) {
    for (std::size_t index = 0; index < size; ++index) body(index, 0);
    return;
  }
  std::size_t first = 0;
  for (; first < size && patience_ > 0ns; ++first) {
    const auto start = std::chrono::steady_clock::now();
    body(first, 0);
    patience_ -= std::chrono::steady_clock::now() - start;
  }
  if (first == size) return;
  if (!arena_) arena_ = std::make_unique<Arena>(count_);
  arena_->arena.execute([&] {
    tbb::parallel_for(
        first, size, [&](std::size_t index) { body(index, tbb::this_task_arena::current_thread_index()); },
        tbb::simple_partitioner());
  });
}

}  // namespace lightcone
