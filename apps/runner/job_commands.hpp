#pragma once

#include "apps/runner/jobs/job.hpp"

namespace lightcone::app {

// The commands that a cluster can run too.
std::unique_ptr<Command> make_batch_command(JobRunner runner);
std::unique_ptr<Command> make_census_command(JobRunner runner);

}  // namespace lightcone::app
