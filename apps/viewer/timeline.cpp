#include "apps/viewer/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/pattern/edit.hpp"

namespace lightcone {

Moment Moment::of(Pattern pattern) {
  Moment moment{std::make_shared<const Pattern>(std::move(pattern))};
  moment.bytes = moment.bytes_without_cells() + bytes_held(moment.pattern->cells);
  return moment;
}

std::uint64_t Moment::bytes_without_cells() const {
  std::uint64_t sum = sizeof(Pattern);
  for (const std::string& comment : pattern->comments) sum += sizeof(std::string) + comment.size();
  return sum;
}

Timeline::Timeline(Moment start, std::uint64_t budget) : budget_(budget) { rewrite(std::move(start)); }

std::uint64_t Timeline::bytes() const {
  return std::transform_reduce(moments_.begin(), moments_.end(), std::uint64_t{0}, std::plus(),
                               [](const Moment& moment) { return moment.bytes; });
}

std::size_t Timeline::count_up_to(const BigInt& generation) const {
  return std::ranges::partition_point(moments_,
                                      [&](const Moment& m) { return m.generation() <= generation; }) -
         moments_.begin();
}

const Moment& Timeline::last_up_to(const BigInt& generation) const {
  return moments_[count_up_to(generation) - 1];
}

std::vector<BigInt> Timeline::edits() const {
  std::vector<BigInt> generations;
  for (const Moment& moment : moments_) {
    if (moment.edited && moment.generation() != first()) generations.push_back(moment.generation());
  }
  return generations;
}

void Timeline::reach(const BigInt& generation) { furthest_ = std::max(furthest_, generation); }

void Timeline::keep(Moment moment) {
  const std::size_t place = count_up_to(moment.generation());
  if (moments_[place - 1].generation() == moment.generation()) return;
  if (place < moments_.size())
    moments_[place].seconds = std::max(0.0, moments_[place].seconds - moment.seconds);
  reach(moment.generation());
  moment.edited = false;
  moments_.insert(moments_.begin() + static_cast<std::ptrdiff_t>(place), std::move(moment));
  thin_out(place);
}

void Timeline::rewrite(Moment moment) {
  furthest_ = moment.generation();
  moments_.resize(count_up_to(furthest_ - 1));
  moment.edited = true;
  moments_.push_back(std::move(moment));
  thin_out(moments_.size() - 1);
}

Timeline Timeline::edits_only() const {
  Timeline copy = *this;
  std::erase_if(copy.moments_, [](const Moment& moment) { return !moment.edited; });
  return copy;
}

void Timeline::thin_out(std::size_t present) {
  constexpr std::ptrdiff_t most_unedited = 256;
  const auto crowded = [&] { return std::ranges::count(moments_, false, &Moment::edited) > most_unedited; };
  while (moments_.size() > 1 && (bytes() > budget_ || crowded())) {
    std::vector<double> times;
    for (const Moment& moment : moments_)
      times.push_back((times.empty() ? 0 : times.back()) + moment.seconds);

    // Drops the moment that leaves the least gap for its distance. With only edits left, the oldest goes.
    std::size_t victim = 0;
    double least = INFINITY;
    for (std::size_t i = 1; i < moments_.size(); ++i) {
      const double gap = times[std::min(i + 1, times.size() - 1)] - times[i - 1];
      const double loss = gap / (std::abs(times[i] - times[present]) + 1e-9);
      if (!moments_[i].edited && loss < least) std::tie(victim, least) = std::pair(i, loss);
    }
    if (victim == 0 && moments_.size() == 2) return;
    if (victim + 1 < moments_.size()) moments_[victim + 1].seconds += moments_[victim].seconds;
    moments_.erase(moments_.begin() + static_cast<std::ptrdiff_t>(victim));
    if (present >= victim && present > 0) --present;
  }
}

}  // namespace lightcone
