#include "apps/common/shared_options.hpp"

#include "core/formats/text.hpp"
#include "core/pattern/soup.hpp"
#include "lightcone/error.hpp"

namespace lightcone::app {

void declare_simulation_options(Options& options, SimulationOptions& chosen) {
  constexpr int max_threads = 1024;
  options.start_group("Speed (these never change the result)");
  options.add("--engine", "NAME", "auto (the default), or one that `lightcone info` lists",
              [&](const std::string& name) { chosen.engine = lower_case(name); });
  options.add("--threads", "N", "Threads to use; by default all allowed cores",
              [&](const std::string& count) {
                chosen.threads = static_cast<int>(parse_integer(count, 1, max_threads));
              });
  options.add("--simd", "NAME", "An instruction set that `lightcone info` lists; by default the best",
              [&](const std::string& name) { chosen.simd = lower_case(name); });
  options.add("--memory", "SIZE", "Memory to keep within, such as 4G; by default 3/4 of what is allowed",
              [&](const std::string& size) { chosen.memory = parse_bytes(size); });
  options.start_group("Options");
}

void declare_rule_folders(Options& options, ReadOptions& chosen) {
  options.add_repeatable("--rules-dir", "DIR",
                         "Where to look for .rule files, after the pattern's own folder",
                         [&](const std::string& folder) {
                           std::error_code ignored;
                           if (!std::filesystem::is_directory(folder, ignored))
                             throw UsageError(folder + " is not a folder");
                           chosen.rule_folders.emplace_back(folder);
                         });
}

void StartOptions::declare(Options& options) {
  options.start_group("Start");
  options.add("PATTERN", "", "A file, - for standard input, a built-in name or an apgcode",
              [this](const std::string& text) { source = text; });
  options.add("--soup", "WxH", "Start from random cells instead",
              [this](const std::string& text) { soup = parse_dimensions(text); });
  options.add("--density", "P", "The soup's share of live cells (0.5)",
              [this](const std::string& text) { density = parse_fraction(text); });
  options.add("--seed", "S", "The soup's seed (1)",
              [this](const std::string& text) { seed = parse_seed(text); });
  options.add("--rule", "RULE", "Replaces the pattern's rule, such as B36/S23 or B3/S23:T256,256",
              [this](const std::string& text) { reading.rule = text; });
  declare_rule_folders(options, reading);
  options.start_group("Options");
}

Pattern StartOptions::load(std::uint64_t memory) const {
  auto [pattern, unmade] = prepare(memory);
  if (unmade)
    pattern.cells = make_soup(*unmade, pattern.rule, memory != 0 ? memory : default_memory_budget()).cells;
  return std::move(pattern);
}

Start StartOptions::prepare(std::uint64_t memory) const {
  if (source && soup) throw UsageError("give a pattern or --soup, not both");
  if (!given()) throw UsageError("give a pattern (a file, or a name such as acorn) or --soup WxH");
  if (!soup && (density || seed)) throw UsageError("--density and --seed need --soup");
  ReadOptions within_memory = reading;
  within_memory.memory = memory != 0 ? memory : default_memory_budget();
  if (!soup) return {open_pattern(source.value_or(""), within_memory)};

  const Soup usual;
  const Soup chosen{soup->width, soup->height, density.value_or(usual.density), seed.value_or(usual.seed)};
  return {soup_header(chosen, reading.rule ? resolve_rule(*reading.rule, reading) : Rule{}), chosen};
}

}  // namespace lightcone::app
