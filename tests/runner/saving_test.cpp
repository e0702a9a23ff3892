// A run's result is saved, however the run has ended.

#include <fmt/core.h>

#include "tests/runner/program.hpp"

namespace lightcone::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Saving : public Program {
 protected:
  std::string figures(const std::string& arguments) const {
    return shell("lightcone run " + arguments + " | grep -E 'generation |population|bbox'").output;
  }
};

TEST_F(Saving, TheLongestRunIsSavedAndLoaded) {
  const std::string far = figures("gosper-gun -g 1e1000 -o far.mc");
  EXPECT_THAT(far, HasSubstr("population  1" + std::string(990, '6')));
  EXPECT_EQ(figures("far.mc"), far);
  EXPECT_THAT(shell("lightcone run far.mc -o far.rle").errors,
              HasSubstr("far.rle: the pattern is too large for RLE: save it as macrocell (.mc)"));
  EXPECT_THAT(folder.names(), ElementsAre("far.mc"));
}

TEST_F(Saving, AResultTooLargeForItsFormatGoesToANewMacrocell) {
  folder.write("far.mc", "kept");
  const Outcome outcome = shell("lightcone run gosper-gun -g 1e30 -o far.rle.gz");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("saved as far-2.mc"));
  EXPECT_EQ(shell("lightcone run gosper-gun -g 1e30 -o -").output, "");
  EXPECT_THAT(folder.names(), ElementsAre("far-2.mc", "far.mc", "result.mc"));
  EXPECT_EQ(folder.read("far.mc"), "kept");
  EXPECT_EQ(folder.read("result.mc"), folder.read("far-2.mc"));
  EXPECT_EQ(figures("far-2.mc"), figures("gosper-gun -g 1e30"));
}

TEST_F(Saving, AMacrocellDependsOnTheCellsAlone) {
  for (const char* engine : {"tiles", "hashlife"})
    shell(fmt::format("lightcone run diehard -g 100 --engine {0} -o {0}.mc", engine));
  EXPECT_THAT(folder.read("tiles.mc"), HasSubstr("#G 100\n"));
  EXPECT_EQ(folder.read("tiles.mc"), folder.read("hashlife.mc"));
}

TEST_F(Saving, GrowthUnderALimitOnTheProcessEndsWithStatusThree) {
  if (shell("ulimit -v 60000; lightcone run glider").status != 0)
    GTEST_SKIP() << "a sanitizer needs more address space";
  for (const auto& [limit, options] : {std::pair("-v 40000", "--engine tiles -o saved.mc"),
                                       {"-d 12000", "--engine hashlife -o saved.rle --memory 1G"},
                                       {"-d 20000", "--threads 16 -o saved.rle"},
                                       {"-d 24000", "-o saved.rle"}}) {
    const Outcome outcome =
        shell(fmt::format("ulimit {}; lightcone run --soup 50000x4 --rule B2/S -g 1e9 {}", limit, options));
    EXPECT_EQ(outcome.status, 3) << options << ": " << outcome.errors;
    const std::string saved = figures("saved.*");
    EXPECT_THAT(saved, HasSubstr("population"));
    for (const std::string& line : lines_of(saved)) EXPECT_THAT(outcome.output, HasSubstr(line + "\n"));
    shell("rm saved.*");
  }
}

}  // namespace
}  // namespace lightcone::test
