#include "tests/runner/program.hpp"

namespace lightcone::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

using RuleCommand = Program;

TEST_F(RuleCommand, ExplainsARuleAsTextJsonOrADiagram) {
  EXPECT_THAT(shell("lightcone rule 23/36:k30*,20").output,
              AllOf(HasSubstr("B36/S23:K30*,20"), HasSubstr("HighLife"), HasSubstr("Klein bottle, 30 x 20"),
                    HasSubstr("0 dead -> 1 live  with 3 or 6 live neighbours")));
  EXPECT_THAT(shell("lightcone rule wireworld --format json").output,
              AllOf(HasSubstr(R"("rule":"WireWorld")"), HasSubstr(R"({"from":1,"to":2,"when":"always"})")));
  EXPECT_THAT(shell("lightcone rule WireWorld --dot").output,
              AllOf(testing::StartsWith("digraph"), HasSubstr("2 -> 3")));
  EXPECT_THAT(shell("lightcone rule").output, AllOf(HasSubstr("Brian's Brain"), HasSubstr("Railway")));
}

TEST_F(RuleCommand, ReportsAMistakeInATableWithItsLine) {
  folder.write("Mine.rule", "@RULE Mine\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n0,1\n");
  const Outcome outcome = shell("lightcone rule Mine --rules-dir .");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("Mine.rule: line 6: a transition has 10 entries"));
  EXPECT_EQ(outcome.output, "");
  EXPECT_EQ(shell("lightcone rule --dot").status, 2);
}

}  // namespace
}  // namespace lightcone::test
