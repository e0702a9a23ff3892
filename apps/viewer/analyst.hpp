#pragma once

#include "apps/viewer/background_job.hpp"
#include "core/analysis/analysis.hpp"

namespace lightcone {

// Works out in the background what `lightcone analyze` would say.
class Analyst {
 public:
  explicit Analyst(std::function<void()> wake) : job_(std::move(wake)) {}

  void start(Pattern pattern, SimulationOptions options);
  void cancel();

  // Takes in the findings, or the failure. Returns whether they have just come.
  bool collect();

  // Null until then.
  const std::shared_ptr<const Description>& findings() const { return findings_; }

 private:
  std::shared_ptr<const Description> findings_;
  BackgroundJob<Description> job_;
};

}  // namespace lightcone
