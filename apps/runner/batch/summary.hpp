#pragma once

// Sums over the runs of each setting. They are exact, so the order of adding does not matter.

#include <map>
#include <vector>

#include "apps/runner/batch/plan.hpp"

namespace lightcone::app {

struct Moments {
  BigInt sum;
  BigInt squares;

  void add(const BigInt& value);
  double mean(std::uint64_t count) const;
  std::optional<double> deviation(std::uint64_t count) const;  // of a sample

  void serialize(auto& archive) { archive(sum, squares); }
};

// The populations of the runs at one report of --every.
struct TracePoint {
  struct Share {
    BigInt population;
    std::uint64_t runs = 0;

    void add(const Share& other);
  };

  Share running;
  Share ended;  // since the report before, by --until; their last populations count from here on

  void serialize(auto& archive) { archive(running.population, running.runs, ended.population, ended.runs); }
};

struct SettingSummary {
  std::uint64_t runs = 0;  // that gave a result
  std::uint64_t errors = 0;
  std::uint64_t limited = 0;  // by time or memory
  std::uint64_t stable = 0;
  std::uint64_t extinct = 0;  // however the run was stopped
  Moments generation;
  Moments population;
  std::vector<TracePoint> trace;

  void add_report(std::size_t index, const BigInt& cells);

  // `reports` is how many of the run's went into the trace.
  void add_end(const RunReport& last, std::size_t reports);

  void merge(const SettingSummary& other);

  // At each report.
  std::vector<double> mean_populations() const;

  void serialize(auto& archive) {
    archive(runs, errors, limited, stable, extinct, generation, population, trace);
  }
};

// By setting.
using Summary = std::map<std::uint64_t, SettingSummary>;

void write_summary(const BatchPlan& plan, const Summary& summary, TableFormat format, const TextSink& sink);

// Charts of the means, as SVG.
std::string plot_summary(const BatchPlan& plan, const Summary& summary);

}  // namespace lightcone::app
