#include "tests/cuda/host_warp.hpp"

#include <gtest/gtest.h>
#include <ucontext.h>

#include "core/base/memory.hpp"

namespace lightcone::test {

using gpu::lanes;

struct HostWarp::Shared {
  const std::function<void(HostWarp&)>& body;
  const std::function<bool()>& give_up;

  // The last is the caller's, to which the last lane returns.
  std::array<ucontext_t, lanes + 1> contexts{};
  std::array<std::int64_t, lanes> meetings{};
  int started = 0;

  // Two sets, since a lane writes its next message before later lanes have read the last.
  std::array<std::array<Message, lanes>, 2> messages{};
};

void HostWarp::run(const std::function<void(HostWarp&)>& body, const std::function<bool()>& give_up) {
  constexpr std::size_t stack_bytes = 1 << 18;
  static thread_local const Pages stacks(lanes * stack_bytes);
  static thread_local Shared* starting = nullptr;  // makecontext cannot pass a pointer
  const auto shared = std::make_unique<Shared>(Shared{body, give_up});
  starting = shared.get();
  for (int lane = 0; lane < lanes; ++lane) {
    ucontext_t& context = shared->contexts[lane];
    getcontext(&context);
    context.uc_stack = {.ss_sp = stacks.as<char>() + lane * stack_bytes, .ss_size = stack_bytes};
    context.uc_link = &shared->contexts[lane + 1];
    const auto start = [] {
      HostWarp warp(*starting, starting->started++);
      starting->body(warp);
    };
    makecontext(&context, start, 0);
  }
  swapcontext(&shared->contexts[lanes], shared->contexts.data());
  for (const std::int64_t count : shared->meetings)
    ASSERT_EQ(count, shared->meetings[0]) << "the lanes parted";
}

void HostWarp::sync() {
  ++shared_->meetings[lane_];
  swapcontext(&shared_->contexts[lane_], &shared_->contexts[(lane_ + 1) % lanes]);
}

const void* HostWarp::exchange(const void* value, std::size_t bytes, int source) {
  auto& messages = shared_->messages[shared_->meetings[lane_] % 2];
  std::memcpy(&messages[lane_], value, bytes);
  sync();
  return &messages[source & (lanes - 1)];
}

bool HostWarp::cancelled() { return from_lane(lane_ == 0 && shared_->give_up && shared_->give_up(), 0); }

void HostWarp::wait_for(const Word* counter, Word count) {
  EXPECT_GE(*counter, count);
  sync();
}

void HostWarp::signal(Word* counter) {
  sync();
  if (lane_ == 0) ++*counter;
}

}  // namespace lightcone::test
