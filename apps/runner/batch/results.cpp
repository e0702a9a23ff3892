#include "apps/runner/batch/results.hpp"

#include <utility>

namespace lightcone::app {

ResultsWriter::ResultsWriter(const BatchPlan& plan, const std::vector<Column>& columns,
                             const ResultsForm& form)
    : plan_(plan),
      traced_(form.traced),
      table_(form.format, columns, [this](std::string_view text) { results_.rows += text; }) {
  table_.omit_header();
  table_.keep_widths();
}

void ResultsWriter::add_run(std::uint64_t run, std::span<const RunReport> reports, const RunReport& last,
                            bool last_is_due) {
  SettingSummary& sums = results_.summary[plan_.setting_of(run)];
  std::size_t traced = 0;
  for (const RunReport& report : reports) {
    table_.write(plan_.row(run, &report));
    if (traced_) sums.add_report(traced++, report.population);
  }
  table_.write(plan_.row(run, &last));
  if (traced_ && last_is_due) sums.add_report(traced++, last.population);
  sums.add_end(last, traced);
}

void ResultsWriter::add_error(std::uint64_t run, const std::string& error) {
  table_.write(plan_.row(run, nullptr, error));
  ++results_.summary[plan_.setting_of(run)].errors;
}

BatchResults ResultsWriter::take() {
  table_.flush();
  return std::exchange(results_, {});
}

}  // namespace lightcone::app
