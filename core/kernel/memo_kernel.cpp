#include "core/kernel/memo_kernel.hpp"

#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>

#include "core/kernel/byte_kernel.hpp"
#include "core/kernel/logic/table_logic.hpp"
#include "core/kernel/patch_memo.hpp"
#include "core/kernel/program_kernel.hpp"
#include "core/kernel/simd/backend.hpp"
#include "core/kernel/table_walk.hpp"
#include "core/rule/table/rule_table.hpp"

namespace lightcone {
namespace {

using Clock = std::chrono::steady_clock;

// Where the plain kernel takes less than this for a round or for a single generation, as round a lone
// ant, even a memo that knew everything would gain little.
constexpr double least_seconds_for_round = 0.9e-6;
constexpr double least_seconds_for_single = 4e-6;

// The memo gets better as it learns, so it may be this many times slower than the plain kernel
// before it loses credit, which is in seconds.
constexpr double tolerance = 2.5;
constexpr double first_credit = 5e-3;
constexpr double most_credit = 20e-3;

// The share of the time that goes to the way that is not in use, in case it has become the faster.
constexpr double share_for_trials = 0.04;

constexpr double seconds_to_compile_a_gate = 0.7e-6;

// A smaller circuit takes less time than cutting a square into patches.
std::size_t fewest_gates(const SimdBackend& simd) {
  return simd.vector_bytes == 64 ? 200 : simd.vector_bytes == 32 ? 80 : 30;
}

// Chooses between the memo and the plain kernel for one kind of step, from their timings.
class Referee {
 public:
  explicit Referee(double least_seconds_to_beat) : least_seconds_(least_seconds_to_beat) {}

  bool favours_memo() const {
    return credit_ > 0 && until_trial_ > 0 && plain_seconds_ > plain_steps_ * least_seconds_;
  }

  void record(bool by_memo, double seconds, double steps) {
    if (by_memo) {
      const double allowed = tolerance * steps * plain_seconds_ / plain_steps_;
      credit_ = std::min(credit_ + allowed - seconds, most_credit);
      until_trial_ -= share_for_trials * seconds;
      return;
    }
    constexpr double fading = 0.95;
    plain_seconds_ = fading * plain_seconds_ + seconds;
    plain_steps_ = fading * plain_steps_ + steps;
    if (credit_ <= 0) credit_ += share_for_trials * seconds;
    until_trial_ = seconds;
  }

 private:
  double least_seconds_;
  double credit_ = first_credit;
  double until_trial_ = 0;
  double plain_seconds_ = 0;
  double plain_steps_ = 0;
};

// Which of the two is faster depends on how busy the cells are and how much they repeat, so both
// are timed. The cells come out the same either way.
class MemoKernel final : public Kernel {
 public:
  MemoKernel(Rule rule, std::size_t gates, const SimdBackend& simd)
      : Kernel(1, rule.planes()),
        rule_(std::move(rule)),
        gates_(std::min(gates, most_table_gates)),
        has_circuit_(gates <= most_table_gates),
        simd_(simd) {}

  int effort() const override { return effort_of_gates(gates_); }
  double seconds_to_prepare() const override {
    return prepared_ ? 0 : static_cast<double>(gates_) * seconds_to_compile_a_gate;
  }
  bool takes_seams() const override { return has_circuit_; }
  bool takes_transposed() const override { return has_circuit_; }
  bool prefers_patches() const override { return true; }
  void allow_memory(std::uint64_t bytes) override { memory_ = bytes; }

  void step(const Block& block, int generations, Pages& scratch) const override {
    plain().step(block, generations, scratch);
  }

  void step_squares(std::span<Square> squares, int generations, Pages& scratch) const override {
    std::unique_ptr<Account> account = borrow();
    const int singles = generations % PatchMemo::generations_per_round;
    const int rounds = generations / PatchMemo::generations_per_round;
    step_either_way(account->singles, squares, singles, 1, scratch, [&](Square* square) {
      for (int done = 0; done < singles; ++done) account->memo.step_once(square);
    });
    step_either_way(account->rounds, squares, rounds, PatchMemo::generations_per_round, scratch,
                    [&](Square* square) { account->memo.step(square, rounds); });
    give_back(std::move(account));
  }

  std::unique_ptr<PatchStepper> make_patch_stepper() const override {
    return std::make_unique<PatchWalker>(rule_.table()->diagram);
  }

 private:
  // Making its circuit takes milliseconds, which a run on patches need never spend.
  const Kernel& plain() const {
    std::call_once(plain_made_, [&] {
      for (const auto make : {make_generated_kernel, make_interpreted_kernel, make_byte_kernel}) {
        if (!plain_) plain_ = make(rule_, simd_);
      }
      prepared_ = true;
    });
    return *plain_;
  }

  // Takes `steps` of `length` generations each.
  template <class ByMemo>
  void step_either_way(Referee& referee, std::span<Square> squares, int steps, int length, Pages& scratch,
                       ByMemo step_by_memo) const {
    if (steps == 0) return;
    const bool by_memo = referee.favours_memo();
    if (!by_memo) plain().step_squares({}, 1, scratch);  // so that the timing leaves out its compilation
    const Clock::time_point start = Clock::now();
    if (by_memo) {
      for (std::size_t first = 0; first < squares.size(); first += planes()) step_by_memo(&squares[first]);
    } else {
      plain().step_squares(squares, steps * length, scratch);
    }
    referee.record(by_memo, std::chrono::duration<double>(Clock::now() - start).count(),
                   static_cast<double>(squares.size()) / planes() * steps);
  }

  // What one thread at a time works with.
  struct Account {
    PatchMemo memo;
    Referee singles{least_seconds_for_single};
    Referee rounds{least_seconds_for_round};
    std::thread::id last_user;
  };

  // There come to be as many as there are threads at work at once. A thread gets its last one back
  // if it can, which is the one in its core's cache.
  std::unique_ptr<Account> borrow() const {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) {
      ++accounts_;
      return std::make_unique<Account>(Account{{rule_.table()->diagram, planes()}});
    }
    const auto own = std::ranges::find(idle_, std::this_thread::get_id(),
                                       [](const auto& idle) { return idle->last_user; });
    if (own != idle_.end()) std::swap(*own, idle_.back());
    std::unique_ptr<Account> account = std::move(idle_.back());
    idle_.pop_back();
    return account;
  }

  void give_back(std::unique_ptr<Account> account) const {
    account->last_user = std::this_thread::get_id();
    const std::lock_guard lock(mutex_);
    // Its tables double as they grow, so it may hold twice what it uses.
    if (account->memo.bytes() > memory_ / 2 / accounts_) account->memo.forget();
    idle_.push_back(std::move(account));
  }

  Rule rule_;
  std::size_t gates_;
  bool has_circuit_;  // otherwise the plain kernel goes cell by cell
  const SimdBackend& simd_;
  mutable std::once_flag plain_made_;
  mutable std::atomic<bool> prepared_ = false;
  mutable std::unique_ptr<Kernel> plain_;
  std::uint64_t memory_ = std::uint64_t{64} << 20;
  mutable std::mutex mutex_;
  mutable std::size_t accounts_ = 0;
  mutable std::vector<std::unique_ptr<Account>> idle_;
};

}  // namespace

std::unique_ptr<Kernel> make_memo_kernel(const Rule& rule, const SimdBackend& simd) {
  const std::size_t gates = rule.table() != nullptr ? table_gates(rule.table()->diagram) : 0;
  return gates >= fewest_gates(simd) ? std::make_unique<MemoKernel>(rule, gates, simd) : nullptr;
}

}  // namespace lightcone
