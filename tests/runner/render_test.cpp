#include "tests/runner/program.hpp"

namespace lightcone::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

using Render = Program;

TEST_F(Render, TheExtensionPicksTheType) {
  EXPECT_EQ(shell("lightcone render acorn -g 50 -o a.PNG && lightcone render acorn -g 50 -o a.gif").status,
            0);
  EXPECT_THAT(folder.read("a.PNG"), StartsWith("\x89PNG"));
  EXPECT_THAT(folder.read("a.gif"), StartsWith("GIF89a"));
  EXPECT_THAT(shell("lightcone render acorn --type png -o -").output, StartsWith("\x89PNG"));
}

TEST_F(Render, RawFramesAreAloneOnStandardOutput) {
  const Outcome outcome =
      shell("lightcone render glider -g 8 --step 2 --region -2,-3,10,7 --cell-size 3 -o -");
  EXPECT_EQ(outcome.output.size(), 5 * 3 * 30 * 22);
  EXPECT_THAT(outcome.errors, HasSubstr("30x22"));
}

TEST_F(Render, WrongUsageWritesNothing) {
  for (const char* arguments :
       {"", "-o a.jpg", "-o a", "-o a.png --theme plaid", "-o a.png --size 20000x5",
        "-o a.png --region 1,2,3", "-o a.png --region 0,0,0,5", "-o a.png --cell-size 1/3",
        "-o a.png --cell-size 1 --region 0,0,1e9,1", "-o a.gif --step 0", "-o a.gif -g 1e9 --step 1",
        "-o a.gif --fps 99", "-o a.gif -g 5 --from 6"}) {
    const Outcome outcome = shell(std::string("lightcone render glider ") + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.errors, StartsWith("lightcone: ")) << arguments;
  }
  EXPECT_EQ(shell("ls -A | grep -e '^a' -e lightcone").output, "");
}

}  // namespace
}  // namespace lightcone::test
