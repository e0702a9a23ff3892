#pragma once

#include "apps/runner/batch/results.hpp"
#include "apps/runner/jobs/job.hpp"

namespace lightcone::app {

// As Job::hire. Their harvests are packed BatchResults.
std::vector<std::unique_ptr<Worker>> hire_batch_workers(const BatchPlan& plan, const ResultsForm& form,
                                                        const SimulationOptions& resources);

}  // namespace lightcone::app
