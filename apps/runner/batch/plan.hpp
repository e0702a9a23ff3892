#pragma once

#include <optional>
#include <string>
#include <vector>

#include "apps/common/quantities.hpp"
#include "apps/runner/limits.hpp"
#include "apps/runner/run_report.hpp"
#include "core/formats/pattern_file.hpp"

namespace lightcone::app {

// The runs of a batch, numbered: by rule, then by density, then by seed or file. A setting is a rule
// and a density.
class BatchPlan {
 public:
  // The starts, and then the limits.
  void declare(Options& options);

  // Checks what was given and fills in the defaults. The rest is for afterwards.
  void complete();

  std::uint64_t runs() const { return settings() * runs_per_setting_; }
  std::uint64_t settings() const { return rules_.size() * densities_.size(); }
  std::uint64_t runs_per_rule() const { return densities_.size() * runs_per_setting_; }
  std::uint64_t setting_of(std::uint64_t run) const { return run / runs_per_setting_; }

  // Empty where files keep their own.
  const std::optional<Rule>& rule(std::uint64_t setting) const { return rules_[setting / densities_.size()]; }
  double density(std::uint64_t setting) const { return densities_[setting % densities_.size()]; }

  bool has_soups() const { return soup_.has_value(); }
  Soup soup(std::uint64_t run) const;

  const std::vector<std::string>& files() const { return files_; }
  const std::string& file(std::uint64_t run) const { return files_[run % runs_per_setting_]; }
  ReadOptions reading(std::uint64_t run) const;

  const Limits& limits() const { return limits_; }
  std::uint64_t most_rows_of_a_run() const;
  JobIdentity identity() const;

  std::vector<Column> columns() const;

  // Has a report or an error.
  std::vector<Value> row(std::uint64_t run, const RunReport* report, const std::string& error = {}) const;

 private:
  struct SeedRange {
    std::uint64_t first;
    std::uint64_t last;
    std::uint64_t before = 0;  // seeds in earlier ranges
  };

  void add_seeds(std::string_view text);
  void add_densities(std::string_view text);

  std::vector<std::string> files_;
  std::optional<Dimensions> soup_;
  std::vector<std::string> rule_texts_;
  std::vector<std::optional<Rule>> rules_;
  std::vector<double> densities_;
  std::vector<SeedRange> seeds_;
  ReadOptions reading_;
  Limits limits_;
  std::uint64_t runs_per_setting_ = 0;
  std::string soup_name_;
};

}  // namespace lightcone::app
