#pragma once

// A job is a row of numbered items: runs of a batch, or soups of a census. Workers take units of
// consecutive items as they become free, on any thread of any process, and turn each into bytes. The
// coordinator consumes those in order, so its state after n items does not depend on who did what.

#include <memory>
#include <string>
#include <vector>

#include "apps/runner/checkpoint/checkpoint.hpp"
#include "core/simulation.hpp"

namespace lightcone::app {

struct Unit {
  std::uint64_t first = 0;
  std::uint64_t count = 0;
  std::int64_t hint = 0;  // the job's, when the unit was handed out

  std::uint64_t end() const { return first + count; }
};

struct Harvest {
  std::uint64_t count = 0;  // of the unit's first items
  std::string bytes;
};

// Used by one thread.
class Worker {
 public:
  virtual ~Worker() = default;

  // How many items a unit needs in order to keep its hardware busy.
  virtual std::uint64_t least_items() const { return 1; }

  // It may leave the last items for others once `stop`'s pause has passed, but does at least one unless
  // it is interrupted.
  virtual Harvest perform(const Unit& unit, const StopCondition& stop) = 0;
};

class Job {
 public:
  virtual ~Job() = default;

  // These two are called in every process. `resources` has no defaults left in it.
  virtual std::uint64_t items() const = 0;
  virtual std::vector<std::unique_ptr<Worker>> hire(const SimulationOptions& resources) const = 0;

  // The rest are the coordinator's alone.
  virtual std::string item_name() const = 0;  // such as "soups"
  virtual JobIdentity identity() const = 0;

  // Makes sure that the results can be written, and changes nothing yet.
  virtual void prepare() = 0;

  virtual void consume(std::string bytes) = 0;
  virtual bool prints_as_it_goes() const { return false; }

  // Something that it has learnt, which may save the workers time.
  virtual std::int64_t hint() const { return 0; }

  virtual void save(OutputArchive& archive) = 0;
  virtual void load(InputArchive& archive) = 0;

  // Writes what remains, for all the items or the first so many, and returns the exit status.
  virtual int finish() = 0;
};

struct JobOptions {
  SimulationOptions resources;
  CheckpointOptions checkpoint;
  std::optional<std::chrono::nanoseconds> time_limit;
  bool endless = false;  // the time limit is the goal, and the items are just many
};

// Takes a job to its end and returns the exit status: in this process alone, or with a cluster.
using JobRunner = int (*)(Job& job, const JobOptions& options);

}  // namespace lightcone::app
