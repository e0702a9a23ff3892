#include "tests/runner/program.hpp"

namespace lightcone::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class Analyze : public Program {};

TEST_F(Analyze, ReportsASpaceshipAsJson) {
  const Outcome outcome = shell("lightcone analyze xq4_153 --format json");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.output,
              StartsWith(R"({"rule":"B3/S23","kind":"spaceship","name":"glider","period":4,"dx":)"));
  EXPECT_THAT(
      outcome.output,
      HasSubstr(R"("lifespan":0,"population":5,"objects":[{"apgcode":"xq4_153","name":"glider","count":1,)"));
}

TEST_F(Analyze, ListsAMethuselahsObjectsForPeople) {
  EXPECT_THAT(shell("lightcone analyze r-pentomino").output,
              HasSubstr("lifespan    1103\npopulation  116\nobjects     8 block (xs4_33)\n            6 "
                        "glider (xq4_153)\n"));
}

TEST_F(Analyze, SaysSoAtTheCapAndAtTheTimeLimit) {
  const Outcome capped = shell("lightcone analyze acorn -g 1000 --format json");
  EXPECT_EQ(capped.status, 0);
  EXPECT_THAT(capped.output, HasSubstr(R"("kind":"unknown","name":null,"period":null)"));
  EXPECT_EQ(shell("lightcone analyze --soup 4000x4000 --time-limit 0.01s").status, 3);
}

TEST_F(Analyze, NamesTheGridThatItRefuses) {
  expect_failure("analyze glider --rule B3/S23:T0,20", 2, "the unbounded plane, not :T0,20");
}

}  // namespace
}  // namespace lightcone::test
