#include "apps/runner/batch/plan.hpp"

#include <fmt/format.h>

#include <cmath>

#include "apps/common/shared_options.hpp"
#include "apps/runner/checkpoint/file_checksum.hpp"
#include "core/formats/text.hpp"
#include "lightcone/error.hpp"

namespace lightcone::app {
namespace {

constexpr int usual_cap = 1'000'000;
constexpr int max_reports = 1'000'000;  // a run's rows are in memory until it ends
constexpr int max_densities = 100'000;

template <class Visit>
void for_each_item(std::string_view list, Visit visit) {
  if (list.empty() || list.ends_with(',')) throw UsageError("expected a list with no empty item");
  while (!list.empty()) visit(trimmed(take_until(list, ',')));
}

// "a..b" as a and b, and "a" as a and a.
std::pair<std::string_view, std::string_view> ends_of(std::string_view range) {
  const std::size_t dots = range.find("..");
  if (dots == std::string_view::npos) return {range, range};
  return {range.substr(0, dots), range.substr(dots + 2)};
}

}  // namespace

void BatchPlan::declare(Options& options) {
  options.start_group("Starts");
  options.add_repeatable("PATTERN", "", "Files, built-in names or apgcodes", [this](const std::string& text) {
    if (text == "-") throw UsageError("a batch cannot read standard input");
    files_.push_back(text);
  });
  options.add("--soup", "WxH", "Start from random cells instead, once for each rule, density and seed",
              [this](const std::string& text) { soup_ = parse_dimensions(text); });
  options.add_repeatable("--density", "LIST", "Such as 0.1,0.2, or 0.1..0.9:0.05 in steps (0.5)",
                         [this](const std::string& text) { add_densities(text); });
  options.add_repeatable("--seed,--seeds", "LIST", "Such as 1..1000 or 7,20..29 (1)",
                         [this](const std::string& text) { add_seeds(text); });
  options.add_repeatable("--rule", "RULE", "Such as B3/S23:T256,256; give it again for more rules",
                         [this](const std::string& text) { rule_texts_.push_back(text); });
  declare_rule_folders(options, reading_);
  limits_.declare(options);
}

void BatchPlan::add_seeds(std::string_view text) {
  for_each_item(text, [this](std::string_view item) {
    if (item.size() > 1 && item.starts_with('0') && is_digit(item[1])) {
      throw UsageError("commas part the items here, so write 1000 or 1e3 and not 1,000");
    }
    const auto [first, last] = ends_of(item);
    const SeedRange& range = seeds_.emplace_back(SeedRange{parse_seed(first), parse_seed(last)});
    if (range.first > range.last) throw UsageError("the range " + excerpt(item) + " runs backwards");
  });
}

void BatchPlan::add_densities(std::string_view text) {
  for_each_item(text, [this](std::string_view item) {
    if (item.find("..") == std::string_view::npos) return densities_.push_back(parse_fraction(item));
    // In whole billionths, so that the steps are the numbers that a user would type.
    const auto billionths = [](std::string_view number) {
      return std::llround(parse_fraction(number) * 1e9);
    };
    const auto [first, last] = ends_of(take_until(item, ':'));
    const long long step = item.empty() ? 0 : billionths(item);
    const long long end = billionths(last);
    long long density = billionths(first);
    if (step == 0 || density > end)
      throw UsageError("a range needs to rise by a step, such as 0.1..0.9:0.05");
    if ((end - density) / step > max_densities)
      throw UsageError(fmt::format("more than {} steps", max_densities));
    for (; density <= end; density += step) densities_.push_back(static_cast<double>(density) / 1e9);
  });
}

void BatchPlan::complete() {
  if (soup_ && !files_.empty()) throw UsageError("give patterns or --soup, not both");
  if (!soup_ && files_.empty()) throw UsageError("give patterns or --soup WxH");
  if (!soup_ && !(densities_.empty() && seeds_.empty()))
    throw UsageError("--density and --seeds need --soup");
  if (limits_.uncapped()) limits_.generations = usual_cap;
  if (limits_.every && limits_.cap() / *limits_.every > max_reports) {
    throw UsageError(
        fmt::format("a batch gives at most {} rows of --every for a run; raise it or lower -g", max_reports));
  }

  const Soup usual;
  if (densities_.empty()) densities_.push_back(usual.density);
  if (seeds_.empty()) seeds_.push_back({usual.seed, usual.seed});
  for (const std::string& text : rule_texts_) rules_.emplace_back(resolve_rule(text, reading_));
  if (rules_.empty()) rules_.push_back(soup_ ? std::optional(Rule{}) : std::nullopt);

  BigInt seeds;
  for (SeedRange& range : seeds_) {
    range.before = seeds.get_ui();
    seeds += BigInt(range.last - range.first) + 1;
  }
  if (seeds * settings() > power_of_two(62)) throw UsageError("a batch has at most 2^62 runs");
  runs_per_setting_ = soup_ ? seeds.get_ui() : files_.size();
  if (!soup_) return;
  soup_name_ = fmt::format("{}x{}", soup_->width, soup_->height);
  for (const auto& rule : rules_) require_valid(soup(0), rule.value_or(Rule{}).topology);
}

Soup BatchPlan::soup(std::uint64_t run) const {
  const std::uint64_t index = run % runs_per_setting_;
  const SeedRange& range = *(std::ranges::upper_bound(seeds_, index, {}, &SeedRange::before) - 1);
  const Dimensions size = soup_.value_or(Dimensions{});
  return {size.width, size.height, density(setting_of(run)), range.first + (index - range.before)};
}

ReadOptions BatchPlan::reading(std::uint64_t run) const {
  ReadOptions options = reading_;
  if (!rule_texts_.empty()) options.rule = rule_texts_[run / runs_per_rule()];
  return options;
}

std::uint64_t BatchPlan::most_rows_of_a_run() const {
  return limits_.every ? BigInt(limits_.cap() / *limits_.every).get_ui() + 2 : 1;
}

JobIdentity BatchPlan::identity() const {
  JobIdentity identity = limits_.identity();
  identity["--every"] = limits_.every ? limits_.every->get_str() : "";
  const auto add = [&](const char* name, const std::string& item) {
    identity[name].append(identity[name].empty() ? "" : " ").append(item);
  };
  for (const auto& rule : rules_) add("--rule", rule ? rule->name() : "");
  if (soup_) {
    identity["--soup"] = soup_name_;
    identity["--density"] = fmt::format("{}", fmt::join(densities_, ","));
    for (const SeedRange& range : seeds_) add("--seeds", fmt::format("{}..{}", range.first, range.last));
    return identity;
  }
  Checksum files;
  for (const std::string& name : files_) {
    std::error_code ignored;
    const Checksum content =
        std::filesystem::is_regular_file(name, ignored) ? Checksum::of_file(name) : Checksum{};
    files.add(fmt::format("{}/{}/{}/", name, content.bytes, content.crc));
  }
  identity["the files"] = fmt::format("{} with checksum {:08x}", files_.size(), files.crc);
  return identity;
}

std::vector<Column> BatchPlan::columns() const {
  std::vector<Column> columns;
  const auto widest = [](int& width, std::size_t size) { width = std::min(width, -static_cast<int>(size)); };
  if (soup_) {
    columns = {{"soup", -4}, {"density", -7}, {"seed", 7}};
    widest(columns[0].width, soup_name_.size());
  } else {
    columns = {{"file", -4}};
    for (const std::string& name : files_) widest(columns[0].width, std::min<std::size_t>(name.size(), 60));
  }
  const std::size_t rule_column = columns.size();
  std::ranges::copy(run_columns(limits_), std::back_inserter(columns));
  for (const auto& rule : rules_) widest(columns[rule_column].width, rule ? rule->name().size() : 0);
  columns.back().width = -8;
  columns.push_back({.name = "error", .is_optional = true});
  return columns;
}

std::vector<Value> BatchPlan::row(std::uint64_t run, const RunReport* report,
                                  const std::string& error) const {
  std::vector<Value> row;
  row.reserve(12);
  if (soup_) {
    const Soup start = soup(run);
    row.emplace_back(soup_name_);
    row.emplace_back(start.density);
    row.emplace_back(start.seed);
  } else {
    row.emplace_back(file(run));
  }
  if (report != nullptr) {
    append_run_row(row, *report, limits_);
    row.emplace_back();
    return row;
  }
  const std::size_t rule_column = row.size();
  row.resize(rule_column + run_columns(limits_).size());
  if (const std::optional<Rule>& given = rule(setting_of(run))) row[rule_column] = given->name();
  row.emplace_back(error);
  return row;
}

}  // namespace lightcone::app
