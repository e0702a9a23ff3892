#include "apps/runner/interruption.hpp"

#include <chrono>
#include <csignal>

namespace lightcone::app {
namespace {

using Clock = std::chrono::steady_clock;

std::atomic<bool> interrupted;
std::atomic<int> first_signal;
std::atomic<Clock::time_point> first_time{Clock::time_point::max()};
static_assert(decltype(first_time)::is_always_lock_free);

// Tools such as `timeout` signal the process and then its group, so a quick repeat is not a second wish.
void on_signal(int number) {
  const Clock::time_point now = Clock::now();
  if (int none = 0; first_signal.compare_exchange_strong(none, number)) {
    first_time = now;
    interrupted = true;
  } else if (now - std::chrono::seconds(1) >= first_time.load()) {
    std::signal(number, SIG_DFL);
    std::raise(number);
  }
}

}  // namespace

const std::atomic<bool>& catch_interruptions() {
  struct sigaction action {};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  struct sigaction before {};
  sigaction(SIGHUP, nullptr, &before);
  if (before.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, nullptr);  // unless under nohup
  return interrupted;
}

int interrupting_signal() { return first_signal; }

}  // namespace lightcone::app
