#pragma once

// Rank 0 coordinates a job, and works on it too. The threads of the other ranks reach its ledger by
// messages: each sends what it has done, and waits for its next unit.

#include "apps/mpi/world.hpp"
#include "apps/runner/jobs/job.hpp"

namespace lightcone::app {

class Rank {
 public:
  explicit Rank(World& world) : world_(world) {}

  // Runs a command that may call `run`, and returns the process's status. Rank 0 goes first, so that
  // help and mistakes are printed once.
  int take_part(const std::function<int()>& command);

  // As a JobRunner.
  int run(Job& job, JobOptions options);

 private:
  void tell_others(int tag, const std::string& bytes);
  int coordinate(Job& job, const JobOptions& options);
  void work(const Job& job, const SimulationOptions& resources);

  World& world_;
  bool started_ = false;
};

}  // namespace lightcone::app
