#pragma once

#include "apps/runner/batch/summary.hpp"

namespace lightcone::app {

// What a unit of a batch yields.
struct BatchResults {
  std::string rows;
  Summary summary;

  void serialize(auto& archive) { archive(rows, summary); }
};

// How the results are wanted.
struct ResultsForm {
  TableFormat format = TableFormat::text;
  bool traced = false;  // the summary has the population over time
};

// Turns runs into results. A row's text depends on nothing but the row, so it does not matter how
// the runs are divided into units.
class ResultsWriter {
 public:
  ResultsWriter(const BatchPlan& plan, const std::vector<Column>& columns, const ResultsForm& form);
  ResultsWriter(const ResultsWriter&) = delete;
  ResultsWriter& operator=(const ResultsWriter&) = delete;

  // `reports` are those of --every before the last generation, and `last_is_due` says whether that
  // generation is one of --every too.
  void add_run(std::uint64_t run, std::span<const RunReport> reports, const RunReport& last,
               bool last_is_due);
  void add_error(std::uint64_t run, const std::string& error);

  // Whether the unit should end here, to keep its memory and its message small.
  bool is_full() const { return results_.rows.size() > std::size_t{4} << 20; }

  // And starts afresh.
  BatchResults take();

 private:
  const BatchPlan& plan_;
  bool traced_;
  BatchResults results_;
  TableWriter table_;
};

}  // namespace lightcone::app
