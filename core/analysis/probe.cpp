#include "core/analysis/probe.hpp"

namespace lightcone {

Probe::Probe(const Cells& start, const ShapeRule& rule, const FateSearch& search)
    : rule_(&rule),
      search_(&search),
      origin_(start.bounding_box().value_or(Box{}).corner()),
      engine_(make_engine(search.engine, search.setup, start)),
      reports_(static_cast<bool>(search.on_progress)) {}

Probe::Probe(const Probe& origin, const Moment& moment, std::string_view engine)
    : rule_(origin.rule_),
      search_(origin.search_),
      origin_(origin.origin_),
      engine_(make_engine(engine, search_->setup, moment.cells)),
      time_(moment.time) {}

void Probe::advance_to(std::int64_t time) {
  Progress progress(time - time_, rule_->is_odd_generation(time_), search_->stop,
                    [&](const BigInt& generations) {
                      time_ += generations.get_si();
                      if (reports_) search_->on_progress(time_);
                    });
  engine_->advance(progress);
  if (time_ != time) throw SearchStopped();
}

Shape Probe::shape() {
  Shape cells;
  for_each_block(
      [&](ConstBitmap bitmap, const Rect& area, Point at) { append_block(cells, bitmap, area, at); });
  return rule_->essence(std::move(cells));
}

}  // namespace lightcone
