#include <fmt/core.h>

#include <csignal>

#include "apps/runner/checkpoint/file_checksum.hpp"
#include "apps/runner/checkpoint/fingerprint.hpp"
#include "tests/runner/jobs.hpp"
#include "tests/support/cell_map.hpp"

namespace lightcone::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string often = " --checkpoint c --checkpoint-interval 5ms";

using Checkpoints = Jobs;

TEST_F(Checkpoints, ARunSurvivesKills) {
  // On the plane a search is saved between its stages, and a gun with a distant eater takes several.
  folder.write("far-eater.rle",
               "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$"
               "12b2o60038$60060b2o$60060bobo$60062bo$60062b2o!");
  for (const std::string run : {"run --soup 512x512 --rule B34/S34:T512,512 -g 300001",
                                "run --soup 512x512 --rule B03/S23:T512,512 -g 100001 --until extinct",
                                "run glider --rule B3/S23:T503,509 --until stable --engine grid",
                                "run far-eater.rle --until stable"}) {
    SCOPED_TRACE(run);
    const Rows expected = rows(run + " -o whole.rle");
    kill_and_resume(fmt::format("lightcone {} -o resumed.rle {}", run, often));
    EXPECT_TRUE(folder.read("resumed.rle") == folder.read("whole.rle"));
    EXPECT_EQ(rows(run + often), expected);
    std::filesystem::remove(folder / "c");
  }
}

TEST_F(Checkpoints, ABatchSurvivesKillsWithNoRowLostOrDoubled) {
  const std::string batch =
      "lightcone batch --soup 128x128 --rule B3/S23:T128,128 --density 0.2,0.5 --seeds 1..2000 --until "
      "stable --every 1000";
  ASSERT_EQ(shell(batch + " -o whole.json --summary whole.csv --plot whole.svg").status, 0);
  kill_and_resume(batch + " -o resumed.json --summary resumed.csv --plot resumed.svg" + often);
  EXPECT_TRUE(timeless_rows(folder.read("resumed.json")) == timeless_rows(folder.read("whole.json")));
  EXPECT_EQ(folder.read("resumed.csv"), folder.read("whole.csv"));
  EXPECT_EQ(folder.read("resumed.svg"), folder.read("whole.svg"));
}

TEST_F(Checkpoints, ACensusSurvivesKills) {
  ASSERT_EQ(shell("lightcone census --soups 8000 -o whole.txt").status, 0);
  kill_and_resume("lightcone census --soups 8000 --threads 1 -o resumed.txt" + often);
  EXPECT_EQ(folder.read("resumed.txt"), folder.read("whole.txt"));
}

TEST_F(Checkpoints, ASignalSavesAtOnce) {
  const std::string run =
      "run --soup 64x64 --rule B34/S34:T64,64 -g 1e15 --every 1e5 --format json --checkpoint c";
  const Outcome first = interrupt(run, SIGTERM);
  EXPECT_EQ(first.status, 128 + SIGTERM);
  const std::int64_t reached = timeless_rows(first.output).back()["generation"];
  const std::int64_t next_row = timeless_rows(interrupt(run, SIGINT).output).front()["generation"];
  EXPECT_EQ(next_row, (reached + 99'999) / 100'000 * 100'000);
}

TEST_F(Checkpoints, KeepAPatternThatIsFarWiderThanItsFile) {
  const std::string run = "run gosper-gun -g 2^80 --checkpoint c";
  const Rows first = rows(run);
  EXPECT_LT(folder.read("c").size(), 1'000'000);
  EXPECT_EQ(rows(run + " --time-limit 1ms"), first);
}

// A limit on the size of files fails a write part of the way through, as a full disk does.
TEST_F(Checkpoints, AFullDiskCostsNoProgress) {
  const std::string run = "lightcone run --soup 30x30 --rule B2/S -g 2500 --engine tiles";
  ASSERT_EQ(shell(run + " -o whole.mc").status, 0);
  ASSERT_EQ(shell(run + " --checkpoint c --time-limit 1ms").status, 3);
  const Outcome full = shell("ulimit -f 500; " + run + often);
  EXPECT_EQ(full.status, 1);
  EXPECT_THAT(full.errors, HasSubstr("cannot write c: File too large"));
  EXPECT_THAT(folder.names(), ElementsAre("c", "whole.mc"));
  EXPECT_EQ(shell(run + " --checkpoint c -o resumed.mc").status, 0);
  EXPECT_TRUE(folder.read("resumed.mc") == folder.read("whole.mc"));
}

TEST_F(Checkpoints, AFullDiskCostsNoRow) {
  const std::string batch = "batch --soup 32x32 --rule B3/S23:T32,32 --seeds 1..20000 --until stable";
  const std::string resumable = "lightcone " + batch + " -o t.json --checkpoint c --checkpoint-interval 1ms";
  for (const int blocks : {20, 1500}) {
    const Outcome full = shell(fmt::format("ulimit -f {}; {}", blocks, resumable));
    EXPECT_EQ(full.status, 1);
    EXPECT_THAT(full.errors, HasSubstr("cannot write t.json: File too large"));
    EXPECT_THAT(folder.read("t.json"), testing::EndsWith("}\n"));
  }
  EXPECT_EQ(shell(resumable).status, 0);
  EXPECT_TRUE(timeless_rows(folder.read("t.json")) == rows(batch));
}

TEST_F(Checkpoints, DamagedOnesAreRefusedAndLeftAlone) {
  const std::string run = "run glider -g 100 --checkpoint c";
  rows(run);
  const std::string good = folder.read("c");
  std::vector<std::string> damaged{"", "x = 3, y = 1\nooo!", good + "\n"};
  for (std::size_t at = 0; at < good.size(); at += at < 30 || at + 12 > good.size() ? 2 : 97) {
    damaged.push_back(good.substr(0, at));
    damaged.push_back(good);
    damaged.back()[at] ^= 4;
  }
  for (const std::string& bytes : damaged) {
    folder.write("c", bytes);
    expect_failure(run + " -o out.rle", 1, "damaged");
    EXPECT_EQ(folder.read("c"), bytes);
  }
  EXPECT_THAT(folder.names(), ElementsAre("c"));

  app::Checksum sum;
  sum.add("lightcone checkpoint 999\n");
  folder.write("c", fmt::format("lightcone checkpoint 999\n\n{:08x}\n", sum.crc));
  expect_failure(run, 1, "later release");
}

TEST_F(Checkpoints, AnotherJobsAreRefusedAndLeftAlone) {
  folder.write("p.rle", "bo$2bo$3o!");
  rows("run p.rle -g 100 --checkpoint run");
  rows("batch p.rle -g 100 --checkpoint batch -o t");
  rows("census --soups 10 --checkpoint census");
  const auto contents = [&] {
    return folder.read("run") + folder.read("batch") + folder.read("census") + folder.read("t");
  };
  const std::string before = contents();
  expect_failure("run p.rle -g 101 --checkpoint run", 1, "another job: it has -g");
  expect_failure("run p.rle -g 100 --until stable --checkpoint run", 1, "--until");
  expect_failure("run p.rle -g 100 --rule B36/S23 --checkpoint run", 1, "--rule");
  expect_failure("run p.rle -g 100 --checkpoint batch", 1, "made by `batch`");
  expect_failure("run p.rle -g 100 --checkpoint run -o p.rle", 2, "two purposes");
  expect_failure("batch p.rle -g 100 --checkpoint batch -o t --format csv", 1, "--format");
  expect_failure("batch p.rle -g 100 --checkpoint batch -o other --format json", 1, "missing or changed");
  expect_failure("census --soups 10 --seed x --checkpoint census", 1, "--seed");
  folder.write("p.rle", "bo$o$3o!");
  expect_failure("run p.rle -g 100 --checkpoint run", 1, "starting cells");
  expect_failure("batch p.rle -g 100 --checkpoint batch -o t --format json", 1, "the files");
  EXPECT_EQ(contents(), before);
  EXPECT_EQ(shell("flock t lightcone batch glider -o t").status, 1);
}

// Each of these files was saved part of the way through its job. They must never be made again.
TEST_F(Checkpoints, ThoseOfVersion1StillOpen) {
  std::filesystem::copy(LIGHTCONE_SOURCE_DIR "/tests/runner/checkpoints/1", folder.path());
  const std::string cycle = "run glider --rule B3/S23:T61,67 --until stable -g 16348";
  EXPECT_EQ(rows(cycle + " --checkpoint cycle"), rows(cycle));

  const std::string run = "run --soup 70x70 --rule 345/2/4:T70,70 -g 9000 --every 1";
  const Rows rest = rows(run + " --checkpoint run");
  const Rows all = rows(run);
  ASSERT_LT(rest.size(), all.size());
  EXPECT_TRUE(std::equal(rest.rbegin(), rest.rend(), all.rbegin()));

  const std::string batch =
      "batch --soup 16x16 --rule B3/S23:T16,16 --seeds 1..40 --until stable --every 100 --summary -";
  EXPECT_EQ(rows(batch + " --checkpoint batch -o batch.json --plot resumed.svg"),
            rows(batch + " -o whole.json --plot whole.svg"));
  EXPECT_EQ(timeless_rows(folder.read("batch.json")), timeless_rows(folder.read("whole.json")));
  EXPECT_EQ(folder.read("resumed.svg"), folder.read("whole.svg"));

  EXPECT_EQ(shell("lightcone census --soups 300 --checkpoint census").output,
            shell("lightcone census --soups 300").output);
}

TEST(Fingerprint, DependsOnTheCellsAndNotOnTheirTree) {
  const CellMap map = random_cells({-70, -5, 200, 140}, 0.1, 1, 4);
  CellMap shifted;
  for (const auto& [place, state] : map) shifted[{place.first + 13, place.second - 40}] = state;
  const std::uint64_t print = app::fingerprint(to_cells(map, 2));
  EXPECT_EQ(app::fingerprint(to_cells(shifted, 3).moved({-13, 40})), print);
  EXPECT_NE(app::fingerprint(to_cells(shifted, 2)), print);
  EXPECT_NE(app::fingerprint(to_cells(map, 2).moved({power_of_two(64), 0})), print);
}

}  // namespace
}  // namespace lightcone::test
