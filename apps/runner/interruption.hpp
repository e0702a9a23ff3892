#pragma once

#include <atomic>

namespace lightcone::app {

// From now on SIGINT, SIGTERM and SIGHUP set the returned flag, for a StopCondition, and do not
// end the process. Another, a second or more later, does end it.
const std::atomic<bool>& catch_interruptions();

// The first such signal, or 0.
int interrupting_signal();

}  // namespace lightcone::app
