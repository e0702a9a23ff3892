#include "core/analysis/orbit.hpp"

#include <cmath>
#include <unordered_map>

#include "core/analysis/probe.hpp"

namespace lightcone {
namespace {

constexpr std::int64_t most_kept_cells = 500'000;

using IndexByHash = std::unordered_map<std::size_t, std::int64_t>;

// Most shapes never come back, and an engine shows that at a fraction of the cost: it goes on in leaps as
// long as the phases that are `known`, and in a cycle it must land on one of them. `shape` follows those.
// Gives a time within which the first phase is back, if it ever is.
std::optional<std::int64_t> leap_to_known(const ShapeRule& rule, const Shape& shape, const IndexByHash& known,
                                          std::int64_t leap, std::int64_t most_period) {
  Probe probe(rule, shape);
  for (;; probe.advance_to(probe.time() + leap)) {
    if (const auto found = known.find(ShapeHash()(probe.shape())); found != known.end())
      return leap + probe.time() - found->second;
    if (leap + probe.time() >= most_period) return std::nullopt;
  }
}

}  // namespace

std::optional<Orbit> Orbit::find(const ShapeRule& rule, const Shape& shape, std::int64_t most_period) {
  const std::int64_t leap = round_up(std::llround(std::sqrt(most_period)), 32);
  const bool leaps = most_period >= 8 * leap;
  IndexByHash known;
  Orbit orbit(rule);
  for (Shape earlier, present = shape;;) {
    const std::int64_t index = orbit.period();
    if (leaps && index < leap && (index % 2 == 0 || !rule.flashes()))
      known.emplace(ShapeHash()(present), index);
    if (leaps && index == leap)
      most_period = std::min(most_period, leap_to_known(rule, present, known, leap, most_period).value_or(0));
    if (index >= most_period) return std::nullopt;
    orbit.add_phase(present);
    Shape next = rule.next(present, index);
    if (next.empty()) return std::nullopt;
    if (is_translation(next, shape) && (index % 2 != 0 || !rule.flashes())) {
      orbit.shift_ = next.front().at - shape.front().at;
      return orbit;
    }
    // Something that has stopped changing is not coming back.
    if (next == earlier) return std::nullopt;
    earlier = std::exchange(present, std::move(next));
  }
}

void Orbit::add_phase(const Shape& shape) {
  if (period() % spacing_ == 0) kept_.push_back(shape);
  outlines_.push_back({bounds_of(shape), std::ssize(shape)});
  total_cells_ += std::ssize(shape);
  if (total_cells_ / spacing_ <= most_kept_cells || kept_.size() < 4) return;
  spacing_ *= 2;
  for (std::size_t index = 2; index < kept_.size(); index += 2) kept_[index / 2] = std::move(kept_[index]);
  kept_.resize((kept_.size() + 1) / 2);
}

const Shape& Orbit::phase(std::int64_t index) const {
  const Shape& kept = kept_[index / spacing_];
  const std::int64_t kept_index = index - index % spacing_;
  if (index == kept_index) return kept;
  if (stepped_index_ <= kept_index || stepped_index_ > index) {
    stepped_ = rule_->next(kept, kept_index);
    stepped_index_ = kept_index + 1;
  }
  for (; stepped_index_ < index; ++stepped_index_) stepped_ = rule_->next(stepped_, stepped_index_);
  return stepped_;
}

}  // namespace lightcone
