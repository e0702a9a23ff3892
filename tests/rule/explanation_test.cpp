#include "core/rule/explanation.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/support/random_table.hpp"

namespace lightcone::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> changes_of(const Rule& rule) {
  std::vector<std::string> lines;
  for (const auto& [from, to, when] : state_changes(rule))
    lines.push_back(fmt::format("{}>{} {}", from, to, when));
  return lines;
}

TEST(Explanation, ListsEveryChangeOfState) {
  EXPECT_THAT(changes_of(Rule::parse("Brian's Brain")),
              ElementsAre("0>1 with 2 live neighbours", "0>0 otherwise", "1>2 always", "2>0 always"));
  EXPECT_THAT(changes_of(Rule::parse("B2-a5/S012345678")),
              ElementsAre("0>1 with 2-a or 5 live neighbours", "0>0 otherwise", "1>1 always"));
  EXPECT_THAT(changes_of(Rule::parse("W30")), Contains("0>1 in 128 of the 256 arrangements of neighbours"));
  EXPECT_THAT(changes_of(Rule::parse("LifeHistory")),
              testing::IsSupersetOf({"4>3 with 3 live neighbours", "5>4 otherwise", "6>6 always"}));
}

TEST(Explanation, LeavesOutATransitionThatCanNeverApply) {
  const Rule rule =
      table_rule("@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,1,1,2\n1,1,1,0\n");
  EXPECT_THAT(changes_of(rule), ElementsAre("0>0 always", "1>2 by line 5", "1>1 otherwise", "2>2 always"));
}

TEST(Explanation, KeepsANameAsTextInADiagram) {
  const Rule rule =
      table_rule("@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n@NAMES\n1 \"]; a\\N &lt;\n");
  EXPECT_THAT(state_diagram(rule), HasSubstr(R"(1 [label="1\n\"]; a\\N &amp;lt;"];)"));
}

}  // namespace
}  // namespace lightcone::test
