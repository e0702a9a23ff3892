#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

namespace lightcone {

// An engine that `auto` may use.
struct Contender {
  // One that learns is slow at first, so it gets a longer trial and a larger share of the time.
  bool learns = false;
  double start_seconds = 0;  // before it can begin, whatever the pattern

  // Seconds for each generation, where that is known beforehand. Such a contender needs no credit:
  // it is tried once it would clearly repay its start, and never otherwise.
  double expected_cost = 0;
};

// Decides which engine runs, from timings alone. It holds no engine and reads no clock.
//
// One contender is the incumbent. Each of the others earns credit, as a share of the time that has
// passed and of that which clearly lies ahead. With enough, it runs on trial and pays for being
// slower. It takes over as soon as it is faster, and otherwise must save up twice as much again. So
// the time lost to trials stays within their share, and a better engine is found in time that is
// proportional to what it needs to prove itself.
class Contest {
 public:
  Contest(const std::vector<Contender>& contenders, std::size_t first);

  std::size_t running() const { return trial_ ? trial_->challenger : incumbent_; }
  std::size_t incumbent() const { return incumbent_; }
  bool on_trial() const { return trial_.has_value(); }

  // Seconds of work after which the running engine should be judged again, and after which it
  // should be cut short even within a step.
  double seconds_to_next_sample() const;
  std::optional<double> seconds_allowed() const;

  // The incumbent's seconds for each generation, when it was last measured.
  double incumbent_cost() const { return incumbent_cost_; }

  enum class Verdict { undecided, won, lost };

  // Takes some work by the running engine.
  Verdict record(double seconds, double generations);

  // A contender that is due for a trial. `move_seconds` estimates what it takes to hand it the
  // cells, and is called seldom.
  std::optional<std::size_t> due(double generations_ahead, double seconds_ahead,
                                 const std::function<double(std::size_t)>& move_seconds);

  // `seconds` is what the move really took.
  void begin_trial(std::size_t challenger, double seconds);

  // Ends the trial as lost, where the challenger could not go on.
  void forfeit();

  // Makes a contender the incumbent without a trial.
  void appoint(std::size_t contender);

 private:
  struct Account {
    Contender contender;
    double spent = 0;
    double price = 0;     // the least credit for its next trial
    double earliest = 0;  // in elapsed seconds
  };

  struct Trial {
    std::size_t challenger;
    double allowance;
    double loss;
    double seconds = 0;
    double generations = 0;
    int samples = 0;
    double sampled_seconds = 0;  // the totals at the last sample
    double sampled_generations = 0;
    double promise = 1;  // scales the allowance
  };

  void judge_trend();
  double credit(const Account& account) const;

  std::vector<Account> accounts_;
  std::size_t incumbent_;
  std::optional<Trial> trial_;
  double elapsed_ = 0;
  double ahead_ = 0;
  double incumbent_cost_ = 0;
  double previous_cost_ = 0;
  std::size_t samples_ = 0;
  int level_samples_ = 0;  // the latest ones in which the incumbent has got no faster
  bool fresh_sample_ = false;
  double sample_seconds_ = 0;
  double sample_generations_ = 0;
};

}  // namespace lightcone
