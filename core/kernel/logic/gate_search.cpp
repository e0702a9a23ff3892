// The search works down from the output. The last gate takes two signals that exist and a third
// that is still to be found. The two split the points into four quarters; a quarter with one result
// throughout is settled, and in each other the third signal may be the result or its inverse. That
// leaves a smaller problem. Where no pair helps much, the points on one side of a signal are solved
// first, and that solution and that signal are the pair. Every gate joins the pool of signals.

#include "core/kernel/logic/gate_search.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/kernel/logic/netlist.hpp"

namespace lightcone {
namespace {

constexpr int max_points = 512;
constexpr int max_pool = 64;

template <int Words>
struct PointSet {
  template <class Join>
  PointSet joined(const PointSet& other, Join join) const {
    PointSet result;
    for (int i = 0; i < Words; ++i) result.words[i] = join(words[i], other.words[i]);
    return result;
  }
  PointSet operator&(const PointSet& other) const { return joined(other, std::bit_and()); }
  PointSet operator|(const PointSet& other) const { return joined(other, std::bit_or()); }
  PointSet operator^(const PointSet& other) const { return joined(other, std::bit_xor()); }
  PointSet operator~() const {
    return joined(*this, [](std::uint64_t word, std::uint64_t) { return ~word; });
  }
  void operator|=(const PointSet& other) { *this = *this | other; }

  void add(int point) { words[point / 64] |= std::uint64_t{1} << (point % 64); }

  bool any() const {
    std::uint64_t all = 0;
    for (const std::uint64_t word : words) all |= word;
    return all != 0;
  }

  int size() const {
    int count = 0;
    for (const std::uint64_t word : words) count += word != 0 ? std::popcount(word) : 0;
    return count;
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for (int i = 0; i < Words; ++i) {
      for (std::uint64_t rest = words[i]; rest != 0; rest &= rest - 1) visit(64 * i + std::countr_zero(rest));
    }
  }

  int first() const {
    int i = 0;
    while (words[i] == 0) ++i;
    return 64 * i + std::countr_zero(words[i]);
  }

  std::array<std::uint64_t, Words> words{};
};

// The bits that it takes to say which of so many points are of which kind.
float information(int some, int others) {
  static const auto n_log_n = [] {
    std::array<float, max_points + 1> values{};
    for (int n = 1; n <= max_points; ++n) values[n] = static_cast<float>(n * std::log2(n));
    return values;
  }();
  return n_log_n[some + others] - n_log_n[some] - n_log_n[others];
}

template <int Words>
class Search {
 public:
  Search(std::span<const Example> examples, std::uint32_t allowed, bool ternary, std::minstd_rand& random)
      : ternary_(ternary), random_(random), least_gain_(3 + 6 * chance()), rows_(examples.size()) {
    for (int point = 0; point < std::ssize(examples); ++point) {
      (examples[point].result ? goal_.on : goal_.off).add(point);
    }
    for (; allowed != 0; allowed &= allowed - 1) {
      const int name = std::countr_zero(allowed);
      Set values;
      for (int point = 0; point < std::ssize(examples); ++point) {
        if (((examples[point].signals >> name) & 1) != 0) values.add(point);
      }
      add_signal(name, values);
    }
  }

  FoundGates run() {
    const int result = solve(goal_);
    found_.result = names_[result];
    found_.inverted = (values_[result] & goal_.off).any();
    return std::move(found_);
  }

 private:
  using Set = PointSet<Words>;
  using Triple = std::array<int, 3>;

  // A signal solves it if it is 1 on one of these sets and 0 on the other.
  struct Problem {
    Problem within(const Set& part) const { return {on & part, off & part}; }
    bool is_open() const { return on.any() && off.any(); }
    float bits() const { return information(on.size(), off.size()); }

    Set on;
    Set off;
  };

  struct Pair {
    int a = 0;
    int b = 0;
    float bits_left = 0;
  };

  float chance() { return static_cast<float>(random_() % 1024) / 1024; }
  int pool_size() const { return std::min(static_cast<int>(values_.size()), max_pool); }

  std::array<Set, 4> quarters(int a, int b) const {
    const Set& x = values_[a];
    const Set& y = values_[b];
    return {~x & ~y, ~x & y, x & ~y, x & y};
  }

  int add_signal(int name, const Set& values) {
    const auto index = static_cast<int>(values_.size());
    names_.push_back(name);
    values_.push_back(values);
    if (index < max_pool) {
      (values & (goal_.on | goal_.off)).for_each([&](int point) {
        rows_[point] |= std::uint64_t{1} << index;
      });
    }
    return index;
  }

  int add_gate(const Problem& problem, const Triple& operands) {
    const auto [a, b, c] = operands;
    unsigned needed = 0;
    unsigned open = 0;
    for (int row = 0; row < 8; ++row) {
      const Problem part = problem.within(apply_table(1U << row, values_[a], values_[b], values_[c]));
      needed |= unsigned{part.on.any()} << row;
      open |= unsigned{!part.on.any() && !part.off.any()} << row;
    }
    unsigned table = needed | (open & random_());
    for (unsigned extra = open; !ternary_; extra = (extra - 1) & open) {
      if (binary_gate_count(needed | extra) < binary_gate_count(table)) table = needed | extra;
      if (extra == 0) break;
    }
    found_.gates.push_back({{names_[a], names_[b], names_[c]}, static_cast<std::uint8_t>(table)});
    return add_signal(FoundGates::first_gate + static_cast<int>(found_.gates.size()) - 1,
                      apply_table(table, values_[a], values_[b], values_[c]));
  }

  // The signals of the pool that solve it as they are.
  std::uint64_t solvers(const Problem& problem, std::uint64_t among) const {
    const std::uint64_t reference = rows_[problem.on.first()];
    among &= reference ^ rows_[problem.off.first()];
    for (std::uint64_t rest = among; rest != 0; rest &= rest - 1) {
      const int signal = std::countr_zero(rest);
      const Set same = ((reference >> signal) & 1) != 0 ? values_[signal] : ~values_[signal];
      if (((problem.on & ~same) | (problem.off & same)).any()) among &= ~(std::uint64_t{1} << signal);
    }
    return among;
  }

  // Any solution uses one of these: they alone tell apart two points that are much alike.
  std::uint64_t unavoidable(const Problem& problem) const {
    const std::uint64_t reference = rows_[problem.on.first()];
    std::uint64_t fewest = ~std::uint64_t{0};
    problem.off.for_each([&](int point) {
      if (std::popcount(reference ^ rows_[point]) < std::popcount(fewest)) fewest = reference ^ rows_[point];
    });
    return fewest;
  }

  std::optional<Triple> one_gate(const Problem& problem) {
    for (std::uint64_t firsts = unavoidable(problem); firsts != 0; firsts &= firsts - 1) {
      const int a = std::countr_zero(firsts);
      const Problem high = problem.within(values_[a]);
      const Problem half = high.is_open() ? high : problem.within(~values_[a]);
      for (std::uint64_t seconds = unavoidable(half); seconds != 0; seconds &= seconds - 1) {
        const int b = std::countr_zero(seconds);
        std::uint64_t thirds = ~std::uint64_t{0};
        for (const Set& quarter : quarters(a, b)) {
          const Problem part = problem.within(quarter);
          if (thirds != 0 && part.is_open()) thirds = solvers(part, thirds);
        }
        found_.effort += Words + 1;
        if (thirds != 0) return Triple{a, b, ~thirds == 0 ? b : std::countr_zero(thirds)};
      }
    }
    return std::nullopt;
  }

  // What the third operand has to do, with each quarter turned so that its rarer result is `on`.
  Problem left_by(const Problem& problem, int a, int b) {
    Problem rest;
    for (const Set& quarter : quarters(a, b)) {
      const Problem part = problem.within(quarter);
      if (!part.is_open()) continue;
      const bool turn = part.on.size() + 4 * chance() > part.off.size() + 2;
      rest.on |= turn ? part.off : part.on;
      rest.off |= turn ? part.on : part.off;
    }
    return rest;
  }

  float bits_left_by(const Problem& problem, int a, int b) const {
    int rarer = 0;
    int commoner = 0;
    bool settles_some = false;
    for (const Set& quarter : quarters(a, b)) {
      const int on = (problem.on & quarter).size();
      const int off = (problem.off & quarter).size();
      settles_some |= (on == 0) != (off == 0);
      if (on == 0 || off == 0) continue;
      rarer += std::min(on, off);
      commoner += std::max(on, off);
    }
    return settles_some ? information(rarer, commoner) : max_points;  // so that the search ends
  }

  Pair best_pair(const Problem& problem, Pair best) {
    // Pairs of the newest signals are few enough to try, and they know the most.
    const int oldest = std::max(0, pool_size() - 2 * max_pool / (Words + 1));
    for (int a = oldest; a < pool_size(); ++a) {
      for (int b = 0; b < a; ++b) {
        const float bits = bits_left_by(problem, a, b);
        if (bits >= best.bits_left) continue;
        if (const float blurred = bits + 2 * chance(); blurred < best.bits_left) best = {a, b, blurred};
      }
      found_.effort += a * (Words + 1);
    }
    return best;
  }

  Pair solve_one_side(const Problem& problem) {
    Pair best{.bits_left = 2 * max_points};
    for (int signal = 0; signal < pool_size(); ++signal) {
      const Problem high = problem.within(values_[signal]);
      const Problem low = problem.within(~values_[signal]);
      if (!(high.on | high.off).any() || !(low.on | low.off).any()) continue;
      const float bits = high.bits() + low.bits() + 0.05F * std::abs(high.bits() - low.bits()) + 3 * chance();
      if (bits < best.bits_left) best = {signal, signal, bits};
    }
    const Problem side = problem.within(chance() < 0.5F ? values_[best.a] : ~values_[best.a]);
    if (side.is_open()) best.b = solve(side);
    best.bits_left = bits_left_by(problem, best.a, best.b);
    return best_pair(problem, best);
  }

  int solve(const Problem& problem) {
    if (const std::uint64_t ready = solvers(problem, ~std::uint64_t{0})) return std::countr_zero(ready);
    if (const std::optional<Triple> operands = one_gate(problem)) return add_gate(problem, *operands);
    Pair pair = best_pair(problem, {.bits_left = problem.bits() - least_gain_});
    if (pair.a == pair.b) pair = solve_one_side(problem);
    const Problem rest = left_by(problem, pair.a, pair.b);
    return add_gate(problem, {pair.a, pair.b, rest.is_open() ? solve(rest) : pair.b});
  }

  bool ternary_;
  std::minstd_rand& random_;
  float least_gain_;  // in bits, for a pair to be worth a gate
  Problem goal_;
  std::vector<int> names_;           // of each signal, as FoundGates has them
  std::vector<Set> values_;          // of each signal
  std::vector<std::uint64_t> rows_;  // for each point, the values of the pool
  FoundGates found_;
};

// The examples that differ in the allowed signals; nothing where two that do not have different results.
std::optional<std::vector<Example>> distinct(std::span<const Example> examples, std::uint32_t allowed) {
  std::vector<Example> kept;
  std::array<std::uint16_t, 2 * max_points> places{};  // a hash table of positions in `kept`, from 1
  for (const Example& example : examples) {
    const std::uint32_t signals = example.signals & allowed;
    std::size_t slot = (signals * 0x9E3779B1U) >> 22;
    while (places[slot] != 0 && kept[places[slot] - 1].signals != signals) slot = (slot + 1) % places.size();
    if (places[slot] == 0) {
      kept.push_back({signals, example.result});
      places[slot] = static_cast<std::uint16_t>(kept.size());
    } else if (kept[places[slot] - 1].result != example.result) {
      return std::nullopt;
    }
  }
  return kept;
}

}  // namespace

std::optional<FoundGates> search_gates(std::span<const Example> examples, std::uint32_t allowed, bool ternary,
                                       std::minstd_rand& random) {
  const std::optional<std::vector<Example>> points = distinct(examples, allowed);
  if (!points) return std::nullopt;
  if (points->size() <= 64) return Search<1>(*points, allowed, ternary, random).run();
  if (points->size() <= 128) return Search<2>(*points, allowed, ternary, random).run();
  return Search<max_points / 64>(*points, allowed, ternary, random).run();
}

}  // namespace lightcone
