// census/SIMD searches soups on one thread, and analyze/NAME finds a lifespan.

#include <fmt/core.h>

#include "bench/timing.hpp"
#include "core/analysis/analysis.hpp"
#include "core/analysis/census.hpp"
#include "core/formats/pattern_file.hpp"
#include "core/kernel/simd.hpp"

namespace lightcone::bench {
namespace {

void time_census(benchmark::State& state, std::string_view simd) {
  constexpr std::uint64_t soups = 20'000;
  constexpr std::uint64_t soups_per_call = 2'000;
  for ([[maybe_unused]] auto iteration : state) {
    CensusSearcher searcher({{}, "lightcone_"}, simd);
    CensusTally total;
    while (total.soups < soups)
      total.merge(searcher.search(total.soups, soups_per_call, total.lifespan_to_beat()));
    // As apgluxe 4.2 counts them.
    if (total.objects["xp2_7"].count != 125'179 || total.objects["xq4_153"].count != 38'239)
      return state.SkipWithError("wrong counts");
  }
  state.counters["soups/s"] = per_second(soups);
}

const bool registered = [] {
  for (const std::string_view simd : supported_simd()) {
    add_benchmark(fmt::format("census/{}", simd),
                  [simd](benchmark::State& state) { time_census(state, simd); });
  }
  for (const std::pair<const char*, int>& known :
       {std::pair("r-pentomino", 1103), {"acorn", 5206}, {"rabbits", 17331}}) {
    add_benchmark(fmt::format("analyze/{}", known.first), [known](benchmark::State& state) {
      for ([[maybe_unused]] auto iteration : state) {
        if (analyse(open_pattern(known.first))->lifespan != known.second)
          return state.SkipWithError("wrong lifespan");
      }
    });
  }
  return true;
}();

}  // namespace
}  // namespace lightcone::bench
