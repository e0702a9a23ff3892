#include "core/analysis/settling.hpp"

#include "core/analysis/fate.hpp"

namespace lightcone {

std::optional<Settling> find_settling(const Pattern& start, const BigInt& cap,
                                      const SimulationOptions& options, const SettlingSearch& search) {
  ObjectBook book({start.rule, is_odd(start.generation), make_engine_setup(start.rule, options)});
  FateSearch for_fate{.cap = clamp_to_int64(cap, 0, most_lifespan),
                      .first_try = search.searched_before / 2,
                      .searched_before = search.searched_before,
                      .is_last_stage = search.is_last_stage,
                      .notice_growth = false,
                      .engine = options.engine,
                      .stop = search.stop,
                      .on_progress = search.on_progress};
  if (search.on_unsettled) {
    for_fate.on_unsettled = [&](Cells cells, std::int64_t time) {
      Pattern reached = start;
      reached.cells = std::move(cells);
      reached.generation += time;
      search.on_unsettled(std::move(reached));
    };
  }
  const Fate fate = find_fate(start.cells, book, for_fate);
  if (fate.kind != Fate::Kind::settled) return std::nullopt;
  return Settling{fate.lifespan, fate.period()};
}

}  // namespace lightcone
