#include <fmt/core.h>

#include "tests/runner/jobs.hpp"

namespace lightcone::test {
namespace {

class UntilStable : public Jobs {
 protected:
  // Such as "0 5 7:stable/2".
  std::string course(const std::string& arguments) const {
    std::string text;
    for (const auto& row : rows("run --until stable " + arguments)) {
      text += (text.empty() ? "" : " ") + row["generation"].dump();
      if (!row["stop"].is_null()) text += ":" + row["stop"].get<std::string>();
      if (row.contains("period")) text += "/" + row["period"].dump();
    }
    return text;
  }
};

TEST_F(UntilStable, FindsTheCycleOfAFiniteGridIfItClosesByTheCap) {
  EXPECT_EQ(course("glider --rule B3/S23:T10,15"), "0:stable/120");
  EXPECT_EQ(course("glider --rule B3/S23:T10,15 -g 120 --every 7"), "0:stable/120");
  EXPECT_EQ(course("glider --rule B3/S23:T10,15 -g 119 --every 50"), "0 50 100 119:generations");
  EXPECT_EQ(course("diehard --rule B3/S23:P100,100 --every 65"), "0 65 130:stable/1");
  EXPECT_EQ(course("diehard --rule B3/S23:K100*,100 -g 130"), "130:generations");
}

TEST_F(UntilStable, FindsThePublishedLifespansOnThePlane) {
  EXPECT_EQ(course("diehard"), "130:stable/1");
  EXPECT_EQ(course("glider --every 1"), "0:stable/4");
  EXPECT_EQ(course("r-pentomino --every 500"), "0 500 1000 1103:stable/4");
  EXPECT_EQ(course("acorn"), "5206:stable/4");
  EXPECT_EQ(course("rabbits"), "17331:stable/4");
  EXPECT_EQ(course("acorn -g 5205"), "5205:generations");
  EXPECT_EQ(course("gosper-gun -g 3000"), "3000:generations");
}

TEST_F(UntilStable, SavesAndDrawsTheFirstGenerationOfTheCycle) {
  for (const char* start : {"r-pentomino", "--soup 40x40 --rule B3/S23:T40,40"}) {
    const auto end = rows(fmt::format("run {} --until stable -o stable.rle", start)).at(0);
    rows(fmt::format("run {} -g {} -o plain.rle", start, end["generation"].dump()));
    EXPECT_EQ(folder.read("stable.rle"), folder.read("plain.rle"));
  }
  EXPECT_EQ(shell("echo '2o$o!' | lightcone run - --until stable --print").output,
            "OO\nOO\ngeneration 1, population 4 (stable, period 1)\n");
}

TEST_F(UntilStable, ReportsAWholeGenerationAtATimeLimit) {
  for (const char* start : {"--soup 200x200 --rule B34/S34:T200,200", "--soup 20x20 --rule B2/S"}) {
    const Outcome outcome = shell(
        fmt::format("lightcone run {} --until stable --time-limit 0.1 --every 50 --format json", start));
    EXPECT_EQ(outcome.status, 3);
    Rows limited = timeless_rows(outcome.output);
    EXPECT_EQ(limited.back()["stop"], "time-limit");
    limited.back()["stop"] = "generations";
    // The time may run out right after a report.
    if (limited.size() > 1 && limited.end()[-2]["generation"] == limited.back()["generation"]) {
      limited.erase(limited.end() - 2);
    }
    EXPECT_TRUE(limited ==
                rows(fmt::format("run {} --every 50 -g {}", start, limited.back()["generation"].dump())));
  }
}

TEST_F(UntilStable, ReportsHowFarTheSearchGotAndStillResumes) {
  const std::string command =
      "lightcone run gosper-gun --until stable --engine tiles -g 200000 --format json";
  const Outcome stopped = shell(command + " --time-limit 0.3 --checkpoint c -o stopped.rle");
  const auto reached = timeless_rows(stopped.output).at(0)["generation"];
  EXPECT_GT(reached, 0);
  rows(fmt::format("run gosper-gun -g {} -o plain.rle", reached.dump()));
  EXPECT_EQ(folder.read("stopped.rle"), folder.read("plain.rle"));
  EXPECT_TRUE(rows("run gosper-gun --until stable -g 200000 --checkpoint c") ==
              rows("run gosper-gun -g 200000"));
}

TEST_F(UntilStable, CountsItsCopiesOfAGridAgainstTheMemory) {
  // A copy takes half a megabyte, and all cells stay as they are.
  const std::string start = "--soup 2048 --rule B/S012345678:T2048 --engine grid";
  EXPECT_EQ(course(start + " --memory 8M"), "0:stable/1");
  const Outcome outcome = shell("lightcone run --until stable --memory 2M " + start);
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.errors, testing::HasSubstr("copies of the cells"));
}

TEST_F(UntilStable, RefusesAGridThatIsEndlessOneWay) {
  expect_failure("run glider --rule B3/S23:T0,10 --until stable", 2, "finite grid or the unbounded plane");
}

}  // namespace
}  // namespace lightcone::test
