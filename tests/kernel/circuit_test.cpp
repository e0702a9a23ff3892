#include "core/kernel/circuit.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <random>

namespace lightcone::test {
namespace {

// AVX-512's circuits on plain integers, for machines that cannot run them.
struct PlainTernaryGates : BinaryGates {
  static constexpr bool ternary = true;
};

// Tries all 512 neighbourhoods, with the centre's line passed as `a` and as `b`.
template <class Gates, int Index>
void expect_circuit_follows(BirthSurvival counts) {
  const RuleLogic<Gates, std::uint64_t, Index> logic{RulePolynomial(counts)};
  for (unsigned cells = 0; cells < 512; ++cells) {
    const auto cell = [&](int index) { return 0 - std::uint64_t{(cells >> index) & 1}; };
    const auto line = [&](int first) {
      return line_sum<Gates>(cell(first), cell(first + 1), cell(first + 2));
    };
    const unsigned mask = cell(4) != 0 ? counts.survival : counts.birth;
    const std::uint64_t expected = 0 - std::uint64_t{(mask >> std::popcount(cells & ~16U)) & 1};
    ASSERT_EQ(logic(line(3), line(0), line(6), cell(4)), expected) << "cells " << cells;
    ASSERT_EQ(logic(line(0), line(3), line(6), cell(4)), expected) << "cells " << cells;
  }
}

TEST(Circuit, EachTunedRuleIsRightOnEveryNeighbourhood) {
  []<int... Index>(std::integer_sequence<int, Index...>) {
    (expect_circuit_follows<BinaryGates, Index>(tuned_rules[Index].counts), ...);
    (expect_circuit_follows<PlainTernaryGates, Index>(tuned_rules[Index].counts), ...);
  }
  (std::make_integer_sequence<int, tuned_rule_count>());
}

TEST(Circuit, TheGenericOneIsRightForRandomRules) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    const BirthSurvival counts{static_cast<std::uint16_t>(random() % 512),
                               static_cast<std::uint16_t>(random() % 512)};
    SCOPED_TRACE(testing::Message() << counts.birth << "/" << counts.survival);
    expect_circuit_follows<BinaryGates, tuned_rule_count>(counts);
  }
}

}  // namespace
}  // namespace lightcone::test
