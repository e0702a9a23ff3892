#pragma once

#include <functional>
#include <thread>

#include "apps/runner/jobs/ledger.hpp"

namespace lightcone::app {

// Coordinates the job, and works on it with this process's threads.
int run_job(Job& job, const JobOptions& options);

// The same, while `serve_others` lets other processes at the ledger, on a thread of its own. It is
// called only once the job is sure to start, and must return after the ledger is closed.
int run_job_with(Job& job, const JobOptions& options, const std::function<void(Ledger&)>& serve_others);

// The options with numbers for their defaults, which are shared equally with other processes.
SimulationOptions own_resources(SimulationOptions options, int sharing_cores = 1, int sharing_memory = 1);

// Keeps one worker at work until it is dismissed.
void employ(Worker& worker, const std::atomic<bool>& cancelled,
            const std::function<Assignment(Delivery)>& exchange);

}  // namespace lightcone::app
