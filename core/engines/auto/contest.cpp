#include "core/engines/auto/contest.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace lightcone {
namespace {

constexpr double learner_share = 0.16;
constexpr double steady_share = 0.04;

// A young pattern's cost says little of its future, so a learner also gets this much, once, in any
// run that looks like lasting twice as long.
constexpr double learner_grant = 0.003;

// Estimates of the time ahead are trusted this far.
constexpr double most_seconds_ahead = 2;

constexpr double shortest_sample = 0.0003;
constexpr double longest_sample = 0.1;

// The first samples of any engine pay for fresh memory, for starting threads and for waking every tile.
constexpr int warm_samples = 3;

// Not worth a move, and within the noise of the clock.
constexpr double clear_lead = 0.9;

}  // namespace

Contest::Contest(const std::vector<Contender>& contenders, std::size_t first) : incumbent_(first) {
  for (const Contender& contender : contenders) accounts_.push_back({contender});
}

double Contest::seconds_to_next_sample() const {
  const double length = trial_ ? trial_->seconds / 4 : elapsed_ / 8;
  return std::clamp(length, shortest_sample, longest_sample) - sample_seconds_;
}

std::optional<double> Contest::seconds_allowed() const {
  if (!trial_) return std::nullopt;
  return std::max(trial_->allowance * trial_->promise - trial_->loss, shortest_sample);
}

Contest::Verdict Contest::record(double seconds, double generations) {
  const bool sample_ends = seconds >= seconds_to_next_sample() && sample_generations_ + generations > 0;
  sample_seconds_ += seconds;
  sample_generations_ += generations;
  const double cost = sample_seconds_ / std::max(sample_generations_, 1.0);
  if (sample_ends) sample_seconds_ = sample_generations_ = 0;
  elapsed_ += seconds;
  if (!trial_) {
    if (!sample_ends) return Verdict::undecided;
    // Whatever disturbs a sample makes it slower.
    const double before = std::exchange(incumbent_cost_, std::min(cost, std::exchange(previous_cost_, cost)));
    level_samples_ = incumbent_cost_ > clear_lead * clear_lead * before ? level_samples_ + 1 : 0;
    fresh_sample_ = ++samples_ >= warm_samples;
    return Verdict::undecided;
  }

  trial_->seconds += seconds;
  trial_->loss += seconds - generations * incumbent_cost_;
  trial_->generations += generations;
  if (sample_ends) judge_trend();
  if (sample_ends && cost < clear_lead * incumbent_cost_) {
    appoint(trial_->challenger);
    incumbent_cost_ = previous_cost_ = cost;
    return Verdict::won;
  }
  const bool measured = !accounts_[trial_->challenger].contender.learns && trial_->samples > warm_samples;
  if (!measured && trial_->loss < trial_->allowance * trial_->promise) return Verdict::undecided;
  forfeit();
  return Verdict::lost;
}

// A learner's total time tends to follow a power of the generations, from which its time for the
// rest of the run can be foreseen long before its rate shows it.
void Contest::judge_trend() {
  Trial& trial = *trial_;
  const double earlier_seconds = std::exchange(trial.sampled_seconds, trial.seconds);
  const double earlier_generations = std::exchange(trial.sampled_generations, trial.generations);
  if (++trial.samples < 2 || !accounts_[trial.challenger].contender.learns) return;
  const double power =
      std::log(trial.seconds / earlier_seconds) / std::log(trial.generations / earlier_generations);
  const double generations = std::max(ahead_, elapsed_) / incumbent_cost_;
  const double foreseen = trial.seconds * (std::pow(1 + generations / trial.generations, power) - 1);
  const double ratio = foreseen / (generations * incumbent_cost_);
  trial.promise = ratio < 1 ? 3 : ratio < 1.5 ? 1 : 0.4;
}

std::optional<std::size_t> Contest::due(double generations_ahead, double seconds_ahead,
                                        const std::function<double(std::size_t)>& move_seconds) {
  if (trial_ || !std::exchange(fresh_sample_, false)) return std::nullopt;
  ahead_ = std::min({generations_ahead * incumbent_cost_, seconds_ahead, most_seconds_ahead});
  // A learner's present rate says little about the time that it still needs, until it stops gaining.
  if (accounts_[incumbent_].contender.learns)
    ahead_ = level_samples_ >= warm_samples ? std::min(ahead_, 4 * elapsed_) : 0;
  for (std::size_t index = 0; index < accounts_.size(); ++index) {
    Account& account = accounts_[index];
    if (index == incumbent_ || elapsed_ < account.earliest) continue;
    if (const Contender& known = account.contender; known.expected_cost > 0) {
      const double seconds = std::max(std::min(generations_ahead * incumbent_cost_, seconds_ahead), elapsed_);
      const double saving = seconds * (1 - known.expected_cost / incumbent_cost_);
      const double price = 1.5 * known.start_seconds + account.price;
      if (saving > price && saving > price + 1.5 * move_seconds(index)) return index;
      continue;
    }
    if (credit(account) < account.price) continue;
    const double needed = 2 * (move_seconds(index) + shortest_sample);
    if (credit(account) >= needed) return index;
    account.price = std::min(needed, 2 * credit(account) + shortest_sample);
  }
  return std::nullopt;
}

void Contest::begin_trial(std::size_t challenger, double seconds) {
  Account& account = accounts_[challenger];
  const double loss = std::max(seconds - std::exchange(account.contender.start_seconds, 0), 0.0);
  trial_ = {challenger, std::max(credit(account), 2 * loss), loss};
  sample_seconds_ = sample_generations_ = 0;
}

void Contest::forfeit() {
  Account& account = accounts_[trial_->challenger];
  const double loss = std::max(trial_->loss, 0.0);
  account.spent += loss;
  account.price = 2 * loss;
  account.earliest = 2 * elapsed_;
  trial_.reset();
  sample_seconds_ = sample_generations_ = 0;
}

void Contest::appoint(std::size_t contender) {
  accounts_[incumbent_].earliest = 2 * elapsed_;
  incumbent_ = contender;
  level_samples_ = 0;
  trial_.reset();
  fresh_sample_ = false;
  sample_seconds_ = sample_generations_ = 0;
}

double Contest::credit(const Account& account) const {
  const double seconds = elapsed_ + ahead_;
  if (!account.contender.learns) return steady_share * seconds - account.spent;
  return learner_share * seconds + std::min(learner_grant, seconds / 2) - account.spent;
}

}  // namespace lightcone
