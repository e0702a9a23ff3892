#include <fmt/core.h>

#include "apps/runner/batch/chart.hpp"
#include "core/kernel/simd.hpp"
#include "tests/runner/jobs.hpp"

namespace lightcone::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

using Batch = Jobs;

TEST_F(Batch, GivesTheRowsOfRunInAFixedOrder) {
  const std::vector<std::string> rules{"B3/S23:T20,17",  "B368/S245:P24,24", "345/2/4:T16,16",
                                       "B03/S23:T16,16", "B3/S23:K16*,16",   "LifeHistory:T14,14",
                                       "B3/S23"};
  for (const char* limits :
       {"--until stable -g 300 --every 70", "--until extinct -g 60", "-g 90 --every 45"}) {
    Rows expected;
    std::string batch = fmt::format("batch --soup 12x9 --density 0.1,0.45 --seeds 7,2..3 {}", limits);
    for (const std::string& rule : rules) {
      batch += " --rule '" + rule + "'";
      for (const double density : {0.1, 0.45}) {
        for (const int seed : {7, 2, 3}) {
          for (auto& row : rows(fmt::format("run --soup 12x9 --rule '{}' --density {} --seed {} {}", rule,
                                            density, seed, limits))) {
            row.update({{"soup", "12x9"}, {"density", density}, {"seed", seed}});
            expected.push_back(row);
          }
        }
      }
    }
    for (const char* speed : {" --threads 1", " --threads 2", " --threads 7", " --engine tiles"}) {
      EXPECT_EQ(rows(batch + speed), expected) << limits << speed;
    }
  }
}

TEST_F(Batch, SweepsAsTheEnginesRunOnEveryInstructionSet) {
  const std::string batch =
      "batch --soup 256x256 --rule B3/S23:T256,256 --seeds 1..24 --until stable -g 5000";
  const Rows expected = rows(batch + " --engine grid");
  EXPECT_EQ(expected.size(), 24);
  for (const std::string_view simd : supported_simd())
    EXPECT_EQ(rows(fmt::format("{} --simd {}", batch, simd)), expected);
}

TEST_F(Batch, LeavesAshOfThePublishedDensity) {
  const Rows summary = rows(
      "batch --soup 256x256 --rule B3/S23:T256,256 --seeds 1..200 --until stable -o /dev/null --summary -");
  EXPECT_EQ(summary.at(0)["stable"], 200);
  EXPECT_NEAR(summary.at(0)["final_density"], 0.0287, 0.0004);
}

TEST_F(Batch, MakesABadFileAnErrorRowAndGoesOn) {
  folder.write("bad.rle", "x = 3, y = 3, rule = nonsense\nooo!");
  folder.write("tube.rle", "x = 3, y = 1, rule = B3/S23:T0,9\nooo!");
  folder.write("late.rle", "#CXRLE Gen=1000\nx = 2, y = 2\n2o$o!");
  const Outcome outcome =
      shell("lightcone batch bad.rle late.rle missing.rle tube.rle . diehard --until stable --format json");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("4 of 6 runs failed"));
  std::vector<std::string> results;
  for (const auto& row : timeless_rows(outcome.output)) {
    results.push_back(row["file"].get<std::string>() + " " +
                      (row.contains("error") ? row["error"] : row["generation"]).dump());
  }
  EXPECT_THAT(results,
              ElementsAre(StartsWith("bad.rle \"bad.rle: line 1"), "late.rle 1001", HasSubstr("No such file"),
                          HasSubstr("finite grid"), HasSubstr("directory"), "diehard 130"));
}

TEST_F(Batch, KeepsFileNamesAsText) {
  folder.write("=1+1,\"x\".rle", "ooo!");
  EXPECT_THAT(lines_of(shell("lightcone batch ?1* --format csv").output).at(1),
              StartsWith("\"'=1+1,\"\"x\"\".rle\",B3/S23,"));
  const std::string svg =
      app::draw_charts(std::vector<app::Chart>{{"t", "x", {{"<a>&\xff", {{1, 2}, {2, HUGE_VAL}}}}}});
  EXPECT_THAT(svg, HasSubstr(">&lt;a&gt;&amp;?<"));
  EXPECT_THAT(svg, Not(HasSubstr("inf")));
}

TEST_F(Batch, GivesARunTheWholeMemoryWhereItsShareIsTooLittle) {
  const std::string batch =
      "batch --soup 2000x2000 --rule B3/S23:T2000,2000 --engine grid --seeds 1..8 -g 3 --memory 3M";
  EXPECT_EQ(rows(batch + " --threads 8"), rows(batch + " --threads 1"));
}

TEST_F(Batch, AppliesATimeLimitToEachRun) {
  const Outcome outcome = shell(
      "lightcone batch --soup 99x99 --rule B34/S34:T99,99 --seeds 1..3 -g 1e15 --time-limit 0.02 --format "
      "json");
  EXPECT_EQ(outcome.status, 3);
  const Rows limited = timeless_rows(outcome.output);
  EXPECT_EQ(limited.size(), 3);
  for (const auto& row : limited) EXPECT_EQ(row["stop"], "time-limit");
}

TEST_F(Batch, SummarisesEachSettingAndPlotsIt) {
  const Outcome outcome = shell(
      "lightcone batch --soup 10x10 --rule B3/S23:T10,10 --rule B36/S23:T10,10 --density 0..0.3:0.1 "
      "--seeds 1..50 --until stable --every 10 -o runs.json --summary means.json --plot means.svg");
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
  const Rows runs = timeless_rows(folder.read("runs.json"));
  const Rows means = timeless_rows(folder.read("means.json"));
  ASSERT_EQ(means.size(), 8);
  EXPECT_EQ(means[3]["density"], 0.3);
  for (const auto& setting : means) {
    double sum = 0;
    double squares = 0;
    int extinct = 0;
    for (const auto& run : runs) {
      if (run["stop"].is_null() || run["rule"] != setting["rule"] || run["density"] != setting["density"])
        continue;
      sum += run["generation"].get<double>();
      squares += std::pow(run["generation"].get<double>(), 2);
      extinct += run["population"] == 0 ? 1 : 0;
    }
    EXPECT_EQ(setting["runs"], 50);
    EXPECT_EQ(setting["extinct"], extinct);
    EXPECT_NEAR(setting["mean_generation"], sum / 50, 1e-4);
    EXPECT_NEAR(setting["sd_generation"], std::sqrt((squares - sum * sum / 50) / 49), 1e-4);
  }
  for (const char* text : {"Mean population<", "Mean generation at the end", "B36/S23:T10,10 at 0.2"}) {
    EXPECT_THAT(folder.read("means.svg"), HasSubstr(text));
  }
}

TEST_F(Batch, KeepsItsMemoryFlatBehindASlowReader) {
#if defined(__SANITIZE_ADDRESS__)
  GTEST_SKIP() << "the sanitizer holds on to freed memory";
#endif
  const Outcome outcome = shell(R"sh(
      mkfifo rows
      lightcone batch --soup 4x4 --rule B3/S23:T4,4 --seeds 1..1e15 --threads 2 --format json >rows &
      { head -c 200000000 | wc -c; awk '/VmHWM/ { print $2 }' /proc/$!/status; } <rows
      wait $!)sh");
  ASSERT_THAT(lines_of(outcome.output), ElementsAre("200000000", testing::_));
  EXPECT_LT(std::stoi(lines_of(outcome.output)[1]), 100'000) << "kB";
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("cannot write standard output"));
}

TEST_F(Batch, ShowsARateAndTheTimeLeftOnATerminal) {
  const Outcome outcome =
      watch_terminal("batch --soup 256x256 --rule B3/S23:T256,256 --seeds 1..1e7 -g 500 -o t.csv", " left");
  EXPECT_THAT(outcome.errors, testing::ContainsRegex("% +[0-9.]+k? runs  [0-9.]+k?/s"));
  EXPECT_EQ(outcome.status, 130);
}

TEST_F(Batch, RefusesBadCommandsAndLosesNothing) {
  folder.write("t.csv", "ooo!");
  const std::string soups = "batch -o t.csv --soup 8x8 ";
  expect_failure("batch", 2, "give patterns or --soup");
  expect_failure("batch -", 2, "standard input");
  expect_failure("batch glider --seeds 1..2", 2, "need --soup");
  expect_failure("batch t.csv -o ./t.csv", 2, "two purposes");
  expect_failure("batch glider --plot p.svg", 2, "--every");
  expect_failure("batch glider --checkpoint c", 2, "needs -o");
  expect_failure("batch glider -o /dev/full", 1, "No space left");
  expect_failure(soups + "glider", 2, "not both");
  expect_failure(soups + "--seeds 5..1", 2, "backwards");
  expect_failure(soups + "--seeds 1..1,000", 2, "1,000");
  expect_failure(soups + "--seeds 0..18446744073709551615", 2, "2^62");
  expect_failure(soups + "--density 0.1..0.5", 2, "step");
  expect_failure(soups + "--density 0.1,,0.5", 2, "--density");
  expect_failure(soups + "-g 1e9 --every 1", 2, "rows of --every");
  expect_failure(soups + "--rule B3/S23:T4,4", 1, "outside the grid");
  expect_failure(soups + "--engine abacus", 2, "unknown engine");
  expect_failure(soups + "--engine grid --checkpoint c", 2, "finite grid");
  expect_failure(soups + "--summary t.csv", 2, "two purposes");
  expect_failure(soups + "--summary nowhere/s.csv", 1, "nowhere/s.csv");
  EXPECT_EQ(folder.read("t.csv"), "ooo!");
  EXPECT_THAT(folder.names(), ElementsAre("t.csv"));
}

}  // namespace
}  // namespace lightcone::test
